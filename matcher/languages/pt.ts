import { several } from './counts.ts';
import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

export const pt: Language = {
  code: 'pt',
  spaced: true,
  script: ['ãã', 'çç', 'êê', 'õõ'],
  markers:
    'não você que uma é diga avise avisa preciso precisa aguardando mande está para por mais qual quer posso ' +
    'agora quando pronto seu sua suas aqui aguardo envie faça consigo estou vou cole confirme responda tudo pode',
  abbreviations: ['ex', 'aprox', 'pág'],
  phrases: () => ({
    blockers: [
      '(me diga|me diz|diga me|diz me|me avise|me avisa) se (você|) (quer|queres|prefere|preferes|deseja) ... ou',
      '(me diga|me diz|diga me|diz me|me avise|me avisa) se (posso|devo|sigo|continuo)',
      'se (você|) (concordar|aprovar|confirmar|estiver de acordo|estiver ok) ... (sigo|começo|prossigo|implemento|continuo|avanço)',
      '^^se (você|) me (passar|disser|enviar|mandar|confirmar|der|informar)',
    ],
    closers: [
      '(algo mais|mais algo|mais alguma coisa|alguma outra coisa)$$',
      '(algo mais|mais algo|mais alguma coisa) (que|em|com)',
      '(alguma|qualquer|outra) (outra|) (dúvida|pergunta)',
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
      '^^(qual|quando|o que) ... você deveria',
    ],
    softOffers: [
      '^^(e|mas|) (se|caso)',
      '(se|caso) (você|) (quiser|quiseres|queira|precisar|precise|preferir|desejar)',
      '^^qualquer (coisa|problema|erro)',
      'não (preciso|precisa|é necessário)',
      '(se|caso) (falhar|persistir|continuar|acontecer|aparecer|der erro|houver|ainda|algo|voltar)',
      '(de agora em diante|daqui para frente|a partir de agora)',
    ],
    machineWaits: ['aguardando (o|a|os|) (ci|build|conclusão|término|deploy|testes)'],
    questions: [
      '^(você|) (quer|queres|deseja|prefere|preferes|gostaria) que (eu|)',
      '^(qual|o que|como) ... (prefere|preferes|deseja)',
      '^posso (prosseguir|seguir|continuar|começar|avançar)$$',
      '(quer|queres) que eu',
    ],
    requests: [
      '(me diga|me diz|diga me|diz me|me avise|me avisa|avise me|avisa me|me conte|me fale|me fala|me informe) (qual|quais|o que|como|onde|quando|assim que|o|a|e|que)',
      '(me dê|me dá|me mostre|me envie|me mande|me passe|me confirme|envie me|envia me)',
      '^(me manda|me passa|me confirma)',
      '^(por favor|) (cole|cola|compartilhe|partilhe|envie|mande) (aqui|comigo|a saída|o erro|o resultado|o log|os logs|o conteúdo|a mensagem|um print)',
      'por favor (confirme|informe|indique|escolha|forneça|compartilhe|envie)',
      '^^(confirme|confirma) (se quer|se posso|se devo|que posso|que eu|e|para|pra)',
      '^^(responda|digite _) (com|) ... (ou|e|para continuar|para confirmar)',
      '^^escolha (uma|um|entre)',
      'preciso (que você|que me|da sua confirmação|da sua aprovação|da sua decisão|do seu ok)',
      '(aguardo|aguardando|espera) (a|o|as|da|do|de|) (sua|seu|suas|tua|teu) (confirmação|resposta|aprovação|decisão|ok|aval|retorno|instruções|escolha)',
      '(assim que|quando) (você|me|você me) (confirmar|aprovar|disser|autorizar|escolher)',
      '^(aguardo|aguardando) (confirmação|aprovação|instruções|autorização)',
      'preciso saber',
      '^você decide$',
      'preciso ... para (poder|) (continuar|seguir|prosseguir|avançar|começar)',
      '^para (eu|) (poder|) (continuar|seguir|prosseguir|avançar) ... preciso',
      'não (consigo|posso) (continuar|seguir|prosseguir|avançar)',
      'estou (bloqueado|bloqueada|travado)',
      '(precisa|precisar|precisará|terá que|ter que|tem que) (rodar|executar|fazer|aprovar) ... (você mesmo|você mesma|por conta própria)',
      '^(quando|assim que|depois) ... (me avise|me avisa|me diga|me fale)',
      'e (me avise|me avisa|me conte|me diga|me retorne)$',
      '^(só|ainda|primeiro|agora|) preciso (do|da|dos|das|de um|de uma|de acesso|ver)',
      '^com (o seu|seu|a sua|sua) (ok|aval|aprovação|confirmação)',
      '(^|e) (cole|cola|copie|mande|envie) ... (aqui|no chat|para mim|pra mim)',
      'falta (só|apenas|) você',
      '^(digite|escreva|diga) (sim|ok|pode|_) (para|pra|e eu|que eu) (seguir|prosseguir|continuar|confirmar|eu|sigo|continuo)',
      '(decisão é sua|escolha é sua|é decisão sua|cabe a você|quem decide é você|agora é com você)',
    ],
    leadIns: [
      '^^(e|mas|então|) (o que acontece*|o que é|o que faz|como funciona|e se)',
      '^^(e|) (como usar|como testar|o que você ganha|o que foi feito|você sabia)',
    ],
    answers: [
      '^^(porque|acontece que|a resposta|o motivo|na verdade)',
      '^^(sim|não)$',
      '^^(quase nada|um pouco|muito pouco|nem um pouco|pelo contrário)$',
    ],
    withdrawals: ['^^(esquece|deixa pra lá)'],
    promises: [
      '(^|e|que|depois|aí|então|daí) (eu|) (já|) (sigo|continuo|prossigo|retomo|faço|aplico|troco|ajusto|corrijo|começo|implemento|verifico|rodo|removo|apago|finalizo|vou)',
      '(*arei|*erei|*irei|eu possa|eu poder|consigo te)',
    ],
    sequels: ['^^(depois|aí|então|em seguida|com isso|com essa|com essas|assim|feito isso)'],
    steps: [
      '(^|por favor) (rode|execute|faça|adicione|configure|ative|habilite|instale|reinicie|crie|salve|conecte|autorize|aprove|abra|inicie|exporte|clique|aceite)',
      'você (vai precisar|precisa|precisará|terá que|tem que)',
      '^por favor (anexe|reenvie|envie|tente)',
    ],
    obstacles: [
      'não (tenho acesso|tenho permiss*|consigo executar|consigo rodar|consigo acessar|posso executar|posso rodar)',
      '(não chegou|não recebi|mensagem foi cortada)',
    ],
    assents: [
      'se (o plano está|estiver tudo certo|estiver tudo ok|estiver bom|fizer sentido|você topar|você concordar|concordar|aprovar|estiver de acordo|o plano estiver)',
      '^^(quando|assim que|depois que) você (tiver|fizer|terminar|rodar|configurar|adicionar)',
    ],
    preferences: ['(recomendo|sugiro|minha recomendação|minha sugestão|eu iria)'],
    dissents: ['(se|caso) (você|) (preferir|prefira|preferires)'],
    addresses: [
      '(você|vocês|seu|sua|quer|queres|prefere|deseja|podes|consegue|poderia|posso|devo|sigo|prossigo|confirma)',
    ],
    alternatives: ['ou'],
    stakes: ['(antes de|antes que|plano)'],
    vagueActs: [
      '(explique|esclareça|detalhe|ajust*|mude|mudar|altere|alterar|adicionar|revise|melhorar|ajud*|precisa|fazer|faça|gostaria)',
    ],
    vagueThings: ['(algo|alguma coisa|alguma parte|algum ponto|algum detalhe|algum ajuste|algum outro|outra coisa)'],
    questionLists: ['(algumas|duas|três|umas|seguintes) (perguntas|dúvidas)'],
    recommendations: ['^^(se sim|se não|senão|nesse caso|dependendo|isso me ajuda|isso define)'],
    trials: ['(^|por favor|agora) (teste|testa|tente|tenta|recarregue|atualize|verifique|confira|veja|dê uma olhada)'],
    reportBacks: ['(e|depois) (me diga|me diz|me avise|me avisa|me conte|me fale|me fala|compartilhe|cole aqui)'],
    contingencies: [
      '(se|caso) (você|) (precisar|precise|quiser|queira|tiver|tenha|houver|algo|encontrar|persistir|falhar)',
    ],
    lookouts: ['(estou acompanhando|estou monitorando|vai nos dizer|vão nos dizer|vai nos mostrar|saberemos)'],
    stepShapes: ['^^* (o|a|os|as|seu|sua|_) ... (e|que) eu'],
    statements: ['^^(*ei|*i|*o|*ou|fiz|e|já|agora|se|para|com|após|todos|todas|falta|faltam|é|são)'],
    consents: [
      '(até|até que|assim que|quando|depois que|enquanto) você (não|) (me|) (confirm*|aprov*|autoriz*|decid*|liberar|der|dar|dê|fizer isso)',
      '(sem|até) (o|a|) (seu|sua|teu|tua) (ok|aval|aprovação|confirmação|autorização|permissão|sinal verde)',
    ],

    holds: ['(não *o|não vou|fico|paro|parei|aguardo|espero|pronto para|em pausa)'],

    waits: [
      '(^aguardando|aguardo|estou aguardando|sigo aguardando|estou esperando|fico esperando|fico à espera|me falta|me faltam)',
      '(^|eu|ainda|só|vou) (preciso|precisar) (de|do|da|dos|das)',
    ],

    yours: ['(de você|da sua parte)'],

    possessives: ['(seu|sua|seus|suas|teu|tua)'],

    gates: ['(assim que|depois que|só quando) você'],

    replies: ['(^|e|depois) (anexe|poste|compartilhe) ... aqui'],

    exemptions: ['(não preciso|nada|se|caso|build|pipeline|ci|deploy|compilação)'],

    grants: ['com (a|o|) (sua|seu) (aprovação|autorização|confirmação|ok|aval)'],

    deeds: ['(*ei|fiz|escrevi|removi|corrigi|subi|incluí|redigi)'],

    samples: ['(amostra|exemplos|trecho|quiz|faq|questionário)'],

    habits: ['(de agora em diante|a partir de agora|daqui para frente|no futuro|sempre|nunca)'],

    needs: ['(preciso|vou precisar|me falta|me faltam) (de|do seguinte|destes dados|)$$'],

    unknowns: ['(ambígu*|ainda não|não está claro|não ficou claro|das respostas|da resposta|adivinhar)'],

    completions: ['(^|tudo|está|estão|foi|tarefa) (pronto|pronta|feito|concluído|concluída|finalizado|finalizada)$'],
    provisos: ['(quando|assim que|depois que|até que|mas)'],
    unfinished: ['(não|quase) (está|estão|foi|) (pronto|pronta|feito|concluído|concluída)'],
  }),
};

export const ptWords: OwnWords = {
  code: 'pt',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `Lembrete de ${several(count, ['segundo', 'segundos'], ['um'])}`,
    minutes: (count) => `Lembrete de ${several(count, ['minuto', 'minutos'], ['um'])}`,
    hours: (count) => `Lembrete de ${several(count, ['hora', 'horas'], ['uma', 'duas'])}`,
    welcome: 'Olá de novo',
  },
  colours: {
    red: 'janela vermelha',
    green: 'janela verde',
    blue: 'janela azul',
    orange: 'janela laranja',
    purple: 'janela roxa',
    yellow: 'janela amarela',
  },
  frame: {
    hey: 'Oi, {person}',
    heyAnyone: 'Oi',
    welcome: 'Olá de novo, {person}.',
    here: '{hey}, a sessão {name} está esperando{where}{which}.',
    hereUnnamed: '{hey}, precisam de você aqui{where}{which}.',
    waiting: (count) => `${several(count, ['sessão está', 'sessões estão'], ['uma', 'duas'])} esperando`,
    session: 'A sessão {name}{where}{which}.',
    sessionUnnamed: 'Uma sessão{where}{which}.',
    note: 'Um recado{where}:',
    where: ' na máquina {machine}',
    elsewhere: ' em outra máquina',
    which: ', na {colour}',
    question: 'Ela tem uma pergunta.',
  },
  needs: {
    who: { session: 'A sessão', subagent: 'Um subagente', teammate: 'O colega {name}', someTeammate: 'Um colega' },
    sentences: {
      run: '{who} quer executar {what}.',
      edit: '{who} quer editar {what}.',
      write: '{who} quer gravar {what}.',
      read: '{who} quer ler {what}.',
      fetch: '{who} quer baixar uma página de {what}.',
      connect: '{who} quer se conectar a {what}.',
      use: '{who} quer usar {what}.',
      permissionFor: '{who} precisa de permissão para usar {what}.',
      networkFor: '{who} precisa se conectar a {what}.',
      search: '{who} quer pesquisar na web.',
      plan: '{who} tem um plano para você revisar.',
      question: '{who} tem uma pergunta para você.',
      form: '{who} tem um formulário para você preencher.',
      link: 'Um servidor MCP quer que você abra um link.',
      permission: '{who} precisa da sua permissão.',
      input: '{who} precisa da sua resposta.',
      network: 'Um comando na sandbox quer usar a rede.',
    },
    unnamed: { command: 'um comando', file: 'um arquivo', web: 'um site', network: 'uma rede', tool: 'uma ferramenta' },
    piped: '{what} com a saída enviada para {shell}',
    toolOf: '{what} de {server}',
    andMore: '{what} e outros comandos',
    andFiles: (count) => `{what} e mais ${several(count, ['arquivo', 'arquivos'], ['um'])}`,
    or: ' ou ',
    moreQuestions: (count) => `E mais ${several(count, ['pergunta', 'perguntas'], ['uma', 'duas'])}.`,
    stopped: '{who} parou por causa de {cause}.',
    causes: {
      unknown: 'um erro',
      promptTooLong: 'um prompt longo demais',
      fullContext: 'uma janela de contexto cheia',
      tooLarge: 'uma solicitação grande demais',
      outputLimit: 'um limite de saída',
      rateLimit: 'um excesso de solicitações',
      usageLimit: 'um limite de uso',
      budget: 'um limite de orçamento',
      billing: 'um erro de cobrança',
      signIn: 'um erro de login',
      account: 'um problema na sua conta',
      model: 'um modelo indisponível',
      server: 'um erro do servidor',
      connection: 'uma queda de conexão',
      refused: 'uma solicitação recusada',
      sandbox: 'um erro da sandbox',
    },
  },
  screen: {
    labels: {
      input: 'Precisa da sua resposta',
      permission: 'Precisa da sua permissão',
      failure: 'O turno falhou',
      finished: 'Concluído',
      notDelivered: 'Não entregue',
      replyQueued: 'Resposta na fila',
    },
    buttons: { approve: 'Aprovar', reply: 'Responder', replyField: 'Sua resposta', jump: 'Ir', close: 'Fechar' },
    phone: {
      allow: 'Permitir',
      deny: 'Negar',
      delivered: 'Entregue',
      unconfirmed: 'Não confirmado',
      tooLate: 'Tarde demais',
    },
    place: 'Em {folder} (projeto {project})',
    linkDown: 'Sem conexão com {link}',
    waited: {
      seconds: (count) => `Esperando há ${several(count, ['segundo', 'segundos'])}.`,
      minutes: (count) => `Esperando há ${several(count, ['minuto', 'minutos'])}.`,
    },
  },
};

export const ptSpeech: SpeechWords = {
  fillers: {
    link: 'um link',
    hash: 'um hash',
    secret: 'um valor oculto',
    longName: 'um nome longo',
    andOthers: 'e outros',
  },
  latin: { words: 'que quer eu você posso devo não com para uma um ou em de é na', letters: 'ãõ' },
  signs: {
    pointers: 'isso|isto|assim|esse|essa|este|esta|prossig*|prosseguir|continu*',
    plurals: 'esses|essas|estes|estas|ambos|ambas',
    choices: 'qual|quais|escolh*|o que você prefere|o que prefere',
    numbers: 'com o número|com um número',
    alternatives: 'ou|alternativamente',
    options: 'opção|alternativa|abordagem|solução|caminho',
    advice: 'recomend*|propo*|sugi*|sugest*|causa',
    proposals: 'solução|problema|erro|falha|falta|posso',
    asides: 'também|nota|vantagens|desvantagens|benefícios',
    steps: 'passo|etapa|tarefa|fase|item',
    running: 'execut*|rode|rodar',
    connectives: 'e|depois|então',
  },
};
