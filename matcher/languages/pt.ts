import type { Language } from './types.ts';

export const pt: Language = {
  code: 'pt',
  spaced: true,
  script: ['ãã', 'çç', 'êê', 'õõ'],
  markers:
    'não você que uma é diga avise avisa preciso precisa aguardando mande está para por ou mais qual quer posso ' +
    'agora quando pronto seu sua suas aqui aguardo',
  abbreviations: ['ex', 'aprox', 'pág'],
  phrases: () => ({
    blockers: [
      '(me diga|me diz|diga me|diz me|me avise|me avisa) se (você|) (quer|queres|prefere|preferes|deseja) ... ou',
      '(me diga|me diz|diga me|diz me|me avise|me avisa) se (posso|devo|sigo|continuo)',
      'se (você|) (concordar|aprovar|confirmar|estiver de acordo|estiver ok) ... (sigo|começo|prossigo|implemento|continuo|avanço)',
      '^^(você|) (quer|queres|prefere|deseja) que ... ou',
      '^^posso (seguir|prosseguir|continuar) ... ou',
      'e (me diga|me diz|me avise|me avisa|me conte) se (funcion*|deu|resolveu|aparece*|agora)',
    ],
    closers: [
      '(algo mais|mais algo|mais alguma coisa|alguma outra coisa)$$',
      '(algo mais|mais algo|mais alguma coisa) (que|em|com)',
      '(alguma|qualquer|outra) (outra|) (dúvida|pergunta)',
      '(mais algum|algum outro) ajuste$$',
      '(como|que) (mais|) posso (te|lhe|) ajud*',
      '(fico|estou) à disposição',
      'é só (me|) (chamar|perguntar)',
      '(me avise|me avisa|avise me|avisa me|me diga|me diz|diga me|diz me) (se|caso)',
      'quando (precisar|quiser)$$',
    ],
    rhetorical: [
      '^^(e|) (por que|por quê|porquê)',
      '^^(o|a) (resultado|causa|razão|motivo|problema|solução)$$',
      '^^o que (mudou|isso significa)',
    ],
    softOffers: [
      '^^(e|mas|) (se|caso)',
      '(se|caso) (você|) (quiser|quiseres|queira|precisar|precise|preferir|desejar)',
      '^^qualquer (coisa|problema|erro)',
      'não preciso',
    ],
    machineWaits: ['aguardando (o|a|os|) (ci|build|conclusão|término|deploy|testes)'],
    questions: [
      '^(você|) (quer|queres|deseja|prefere|preferes|gostaria) que (eu|)',
      '^(qual|o que|como) ... (prefere|preferes|deseja)',
      '^posso (prosseguir|seguir|continuar|começar|avançar)$$',
    ],
    requests: [
      '(me diga|me diz|diga me|diz me|me avise|me avisa|avise me|avisa me|me conte|me fale|me fala|me informe) (qual|quais|o que|como|onde|quando|assim que|o|a|e|que)',
      '(me envie|me mande|me passe|me confirme|envie me|envia me)',
      '^(me manda|me passa|me confirma)',
      '^(por favor|) (cole|cola|compartilhe|partilhe) (aqui|a saída|o erro|o resultado|o log|o conteúdo|a mensagem)',
      'por favor (confirme|informe|indique|escolha|forneça|compartilhe|envie)',
      '^^confirme (se quer|se posso|se devo|e|para)',
      '^^responda (com|) ... (ou|e)',
      '^^escolha (uma|um|entre)',
      'preciso (que você|que me|da sua confirmação|da sua aprovação|da sua decisão|do seu ok)',
      '(aguardo|aguardando|espera) (a|o|as|da|do|de|) (sua|seu|suas|tua|teu) (confirmação|resposta|aprovação|decisão|ok|aval|retorno|instruções|escolha)',
      '(assim que|quando) (você|me|você me) (confirmar|aprovar|disser|autorizar|escolher)',
      '^(aguardo|aguardando) (confirmação|aprovação|instruções|autorização)',
      'preciso saber',
      '^você decide$',
    ],
    leadIns: ['^^(e|mas|então|) (o que acontece*|o que é|o que faz|como funciona|e se)'],
    answers: ['^^(porque|acontece que|a resposta|o motivo|na verdade)', '^^(sim|não)$'],
    withdrawals: ['^^(esquece|deixa pra lá)'],
    pointers: ['(qual|quais|isso|isto|assim|esses|essas)'],
  }),
};
