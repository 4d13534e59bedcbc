import { several } from './counts.ts';
import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

export const es: Language = {
  code: 'es',
  spaced: true,
  script: ['¿¿', 'áá', 'íí', 'ññ', 'óó', 'úú'],
  markers:
    'el los las una que qué cuál está más por para ya ahora listo quieres prefieres dime avísame responde cuando ' +
    'quedo confirma necesito necesitas puedo puedes quiere dígame indícame pega comparte espero esperando ' +
    'sigo tienes tendrás inicia ejecuta procedo elige estoy bien',
  abbreviations: ['ej', 'aprox', 'núm', 'ud'],
  phrases: () => ({
    blockers: [
      '(dime|dígame|decime|indícame|avísame) si (quieres|quiere|querés|prefieres|prefiere) ... o',
      '(dime|dígame|decime|avísame|confírmame) si (quieres que|deseas que|puedo|) (lo|la|) (procedo|sigo|continúo|empiezo|avanzo|aplico|hago|proceda|continúe|siga|empiece|proceder|continuar|seguir)',
      'si (estás de acuerdo|está de acuerdo|te parece bien|le parece bien|lo apruebas|confirmas) ... (procedo|empiezo|sigo|continúo|comienzo|procederé|empezaré)',
      '(dime|dígame|avísame) si (te|le) parece bien',
      '^^si me (lo|la|) (confirmas|confirma|pasas|dices|das|indicas|compartes|envías|pegas|autorizas)',
      '(dime|dígame|decime|avísame|indícame) si ... antes de',
    ],
    closers: [
      '(algo|nada) más$$',
      'algo más (en|que|con)',
      '(alguna|cualquier|otra) (otra|) (duda|pregunta|consulta)',
      '(alguna|cualquier) otra cosa',
      '(qué|cómo) (más|) (te|le|) puedo (ayudar*|hacer por)',
      'no (dudes|dude) en',
      '(avísame|avíseme|avisame|dime|dígame|hazme saber|házmelo saber|déjame saber|me avisas) si',
      '^^qué (sigue|hacemos ahora)$$',
      'cuando (quieras|necesites|lo necesites)$$',
      'algún otro (cambio|ajuste)$$',
      '^^(tienes|tiene|hay) (más|) (dudas|preguntas) (sobre|acerca|al respecto|)',
      '^^(te|le) (queda|quedó) (más|) claro',
    ],
    rhetorical: [
      '^^(y|) por qué',
      '^^(el|la) (resultado|causa|razón|motivo|problema|solución)$$',
      '^^qué (significa|cambió)',
      '^^(cuál|cuándo|qué) ... (deberías|debería uno)',
    ],
    softOffers: [
      '^^(y|pero|) si',
      '^^en caso de',
      'si (lo|) (gustas|hace falta|quieres|quiere|querés|deseas|desea|necesitas|necesita|prefieres)',
      'no (necesito|hace falta|tienes que|tendrás que|necesitas|es necesario)',
      'si (vuelve|sigue|persiste|falla|ves|encuentras|aparece|surge|notas|algo|hay algún|tienes algún)',
      '^^(cualquier cosa|cualquier error|para futuras|la próxima vez)',
      'ya no (necesito|estoy)',
      '(a partir de ahora|de ahora en adelante)',
    ],
    machineWaits: [
      'esperando (a|) que (termine|terminen|acabe|finalice)',
      '(espero|esperando) (a|) (el|la|los|al|) (resultado del|) (ci|build|pipeline|despliegue|agente*)',
    ],
    questions: [
      '^(quieres|quiere|querés|deseas|desea|prefieres|prefiere|preferís|te gustaría|le gustaría|necesitas) que',
      '^(cuál|qué|cómo) ... (prefieres|prefiere|preferís|eliges)',
      '^(te|le) parece (bien|si)',
    ],
    requests: [
      '(dime|dígame|decime|indícame|indíqueme|avísame|avíseme|cuéntame|hazme saber|déjame saber|cuénteme) (cuál|cuáles|qué|cómo|dónde|cuando|cuándo|en cuanto|con cuál|por cuál|el|la|los|las|tu|su|y|cuánto*|quién|_)',
      '(dame|pásame|páseme|pasame|envíame|envíeme|mándame|pégame|compárteme|confírmame|confírmeme|facilítame|muéstrame|proporcióname|indícame|dímelo y|confírmamelo|confírmalo y)',
      '^(por favor|) (pega|pegue|comparte|comparta) (aquí|conmigo|el error|la salida|la traza|el resultado|el log|los logs|el contenido|el mensaje|una captura)',
      'por favor (confirma|confirme|indica|indique|elige|elija|proporciona|proporcione|comparte|comparta|pega|pegue|envía|envíe|especifica|responde|aclara|selecciona|inicia sesión|autoriza)',
      '^^(confirma|confirme) ... (quieres|desea|procedo|empiezo|sigo|continúo)',
      '^^(responde|responda|contesta|escribe|escriba|di) (con|) (1|a|sí|_|el número|la letra) ... (o|y|para continuar|para confirmar)',
      '(respóndeme|respóndame)',
      '^^(elige|elija) una (opción|de las opciones)',
      'necesito (que me|que *es|que hagas|que abras|que añadas|que subas|que elijas|que decidas|tu confirmación|su confirmación|tu aprobación|su aprobación)',
      '(espero|esperando|espera de|atento a|pendiente de) (tu|su|tus|sus) (confirmación|respuesta|aprobación|decisión|visto bueno|indicaciones|instrucciones|ok|comentarios)',
      '(cuando|en cuanto|una vez que) (me|) (lo|) (confirmes|apruebes|digas|indiques|des)',
      '^^(confirma|confirme) (y lo|y la|y sigo|y procedo|para continuar|para seguir|para que)',
      '(necesito|me falta|necesitaría) saber',
      '^(tú decides|usted decide)$',
      'necesito ... para (poder|) (continuar|seguir|avanzar|proceder|empezar|terminar)',
      '^para (poder|) (continuar|seguir|avanzar|proceder|empezar) ... (necesito|necesitaría|me falta|me hace falta)',
      'no puedo (continuar|seguir|avanzar|proceder)',
      'estoy (bloqueado|bloqueada|atascado)',
      '(tendrás|tendrá|tienes|vas a tener) que (ejecutar*|hacer*|correr*|lanzar*|subir*|aprobar*|iniciar*) ... (tú|usted mismo|por tu cuenta|tu mismo)',
      '^(ejecútalo|ejecútala|hazlo|córrelo|lánzalo) tú',
      '^(cuando|en cuanto|una vez) ... (avísame|avíseme|dímelo|dime|me avisas)',
      '^(confirma|confirme) (si|cuál|qué)',
      '(necesito|me falta) (tu|su|el|la) (ok|visto bueno|decisión|respuesta|autorización|ayuda)',
      '^(solo|sólo|todavía|aún|primero|ahora|) necesito (el|la|los|las|un|una|tu|su|tus|ver|acceso|más)',
      '^con (tu|su) (visto bueno|ok|confirmación|aprobación|autorización)',
      '(^|y) (copia|copie|pega|pegue) ... (aquí|acá|en el chat)',
      '(me des|me dé|me das) (luz verde|el visto bueno|el ok|tu ok)',
      '^^(indica|indique|proporciona|proporcione|especifica) ... para (poder|que pueda|continuar)',
      'y (me avisas|me dices|me cuentas|me confirmas)$',
      '^tú me dices (cuál|qué|cómo|si)',
      '^(escribe|escriba|responde|responda|di) (sí|ok|adelante|continuar|_) (para|y) (seguir|proceder|que siga|que continúe|empezar|sigo|procedo)',
      '(decisión es tuya|decisión es suya|es decisión tuya|es tu decisión|te toca a ti|te toca decidir|tienes que decidirlo|decidirlo tú)$',
    ],
    leadIns: [
      '^^(y|pero|entonces|) (qué pasa*|qué ocurr*|qué hace|qué es|cómo funciona|y si)',
      '^^(y|) (qué ganas|qué obtienes|cómo lo usas|cómo usarlo|cómo se|cómo probarlo|qué incluye|qué hice|sabías que)',
    ],
    answers: [
      '^^(porque|resulta que|la respuesta|la razón|en realidad)',
      '^^(sí|no)$',
      '^^(apenas|casi nada|para nada|un poco|muy poco|en absoluto|al contrario)$',
    ],
    withdrawals: ['^^(olvídalo|no importa)'],
    promises: [
      '(y|luego|después|entonces|así|yo) (yo|ya|) (lo|la|los|las|te|te lo|) (sigo|continúo|continuamos|seguimos|retomo|hago|reviso|aplico|cambio|borro|elimino|ajusto|corrijo|termino|subo|lanzo|ejecuto|verifico|implemento|configuro|preparo|despliego)',
      '^(lo|la|los|las|) (procedo|empiezo|comienzo|sigo|continúo|aplico|hago|implemento|arranco|paso a|avanzo|voy a)',
      '(*aré|*eré|*iré|sabré|podré|para que pueda)',
    ],
    sequels: ['^^(luego|después|entonces|con eso|con esto|con esa|con ese|con esas|con tus|así|una vez hecho)'],
    steps: [
      '(^|por favor) (ejecuta|ejecute|corre|inicia|inicie|añade|agrega|agregue|configura|configure|activa|habilita|instala|reinicia|crea|guarda|conecta|autoriza|aprueba|abre|pega|sube|exporta|haz|haga|dale|pulsa|acepta|créalo|ejecútalo|hazlo|añádelo)',
      '(tendrás que|tienes que|necesitas|debes|deberás)',
      '^por favor (vuelve|vuelva|adjunta*|adjúnta*|adjunte|reenvía*|reenvíe*)',
    ],
    obstacles: [
      'no (tengo acceso|tengo permiso*|tengo credenciales|puedo ejecutar*|puedo acceder|puedo hacer*|puedo crear*)',
      '(no me ha llegado|no me llegó|no ha llegado|mensaje se cortó)',
    ],
    assents: [
      'si (todo|así|esto|el plan|) (te parece|le parece|te cuadra|te encaja|te sirve|te va bien|estás de acuerdo|está bien|es correcto|das el ok)',
      '^^(cuando|en cuanto|una vez que|apenas) (lo|la|los|) (tengas|hayas|haya hecho|termines|hagas|inicies)',
    ],
    preferences: ['(recomiendo|recomendaría|sugiero|me inclino|mi recomendación|yo iría|yo elegiría)'],
    dissents: ['si (prefieres|prefiere|preferís)'],
    addresses: [
      '(tú|tu|tus|te|usted|vos|puedes|podrías|podría usted|podés|tienes|tenés|quieres|querés|prefieres|deseas|ves|usas|estás|has|sabes|recuerdas|necesitas|confirmas|apruebas|procedo|sigo|continúo|hago|debo|empiezo|seguimos|procedemos)',
    ],
    alternatives: ['(o|u)'],
    stakes: ['(antes de|plan)'],
    vagueActs: [
      '(explique|aclare|detalle|profundice|ajuste*|ajustar|cambie|cambiar|modifique|modificar|añadir|agregar|agregue|añada|revise|revisar|mejorar|mejore|ayud*|haga|hacer|realice|agreg*|explic*|profundizar|necesit*|saber)',
    ],
    vagueThings: [
      '(algo|alguna parte|alguna otra|algún otro|algún aspecto|algún punto|algún detalle|algún ajuste|algún cambio|alguna sección|otra cosa|alguna mejora|alguna modificación|más ajustes|más cambios|más detalles|más ayuda)',
    ],
    questionLists: ['(unas|algunas|dos|tres|varias|par de|siguientes|estas) (preguntas|dudas)'],
    recommendations: ['^^(si es así|si no|de ser así|en ese caso|lo necesito|según|dependiendo|eso me)'],
    trials: [
      '(^|por favor|ahora) (prueba|pruebe|pruébalo|pruébala|probá|intenta|intente|inténtalo|recarga|recargue|refresca|actualiza|revisa|revise|revísalo|verifica|comprueba|mira|vuelve a)',
    ],
    reportBacks: [
      '(y|luego) (dime|dígame|decime|avísame|avíseme|cuéntame|me dices|me avisas|me cuentas|déjame saber|hazme saber|comparte el resultado|comparte la salida|comparte los logs|confirma si)',
    ],
    contingencies: [
      'si (necesitas|necesita|quieres|quiere|deseas|tienes|hay|algo|ves algún|ves algo|encuentras|surge|notas|persiste|falla)',
    ],
    lookouts: [
      '(estoy mirando|estoy vigilando|estoy viendo los logs|nos dirá*|me dirá*|nos mostrará*|sabremos|podremos ver)',
    ],
    stepShapes: ['^^* (el|la|los|las|tu|tus|_) ... y (sigo|continúo|retomo|lo|la|te|luego|yo)'],
    statements: [
      '^^(*é|*í|*o|*ó|hice|puse|y|ya|ahora|si|para|con|en|por|tras|según|todos|todas|falta|faltan|queda|quedan|es|son)',
    ],
    consents: [
      '(hasta que|en cuanto|cuando|una vez que) (tú|usted|) (me|) (lo|) (confirmes|confirme|apruebes|apruebe|autorices|decidas|digas|des|hayas hecho|hayas confirmado)',
      '(sin|hasta tener|hasta recibir) (tu|su) (visto bueno|ok|confirmación|aprobación|autorización|permiso|luz verde)',
    ],

    holds: [
      '(no voy a|no toco|no borro|no ejecuto|no hago|no aplico|no sigo|no lo|no la|me detengo|me quedo|paro|espero|quedo|lo dejo|listo para|en pausa)',
    ],

    waits: [
      '(necesito|necesitaré|me falta|me faltan|me hace falta|a la espera|estoy esperando|sigo esperando|quedo pendiente|en pausa hasta)',
    ],

    yours: ['(de ti|de usted|de tu parte|de su parte)'],

    possessives: ['(tu|tus)'],

    gates: ['(en cuanto|una vez que|después de que) (tú|usted|hayas)'],

    replies: [
      '(^responde con|adjúntalo|adjúntala|pégalo aquí|pégala aquí|súbelo aquí|súbela aquí|mándamelo|mándamela|envíamelo|envíamela|escríbeme cuando)',
    ],

    grants: ['con (tu|su) (aprobación|visto bueno|confirmación|permiso|ok)'],

    deeds: ['(^*é|escribí|añadí|he *do|he escrito|hice)'],

    samples: ['(muestra|ejemplos|extracto|cuestionario|encuesta)'],

    exemptions: ['(no|nada|si|build|pipeline|ci|despliegue|compilación|necesito *ar|necesito *er|necesito *ir)'],

    habits: ['(a partir de ahora|de ahora en adelante|en el futuro|siempre|nunca)'],

    needs: ['(necesito|necesitaría|me falta|me faltan|me hace falta) (lo siguiente|estos datos|todavía|aún|)$$'],

    unknowns: ['(ambigu*|dudas|no queda claro|no está claro|las respuestas|la respuesta|adivinar|aún no|todavía no)'],

    completions: ['(^|todo|está|están|quedó|he|tarea) (listo|lista|hecho|terminado|terminada|completado|completada)$'],
    provisos: ['(cuando|en cuanto|una vez|hasta que|pero)'],
    unfinished: ['(no|casi) (está|están|he|) (listo|lista|hecho|terminado|terminada|completado)'],
  }),
};

export const esWords: OwnWords = {
  code: 'es',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `Recordatorio de ${several(count, ['segundo', 'segundos'], ['un'])}`,
    minutes: (count) => `Recordatorio de ${several(count, ['minuto', 'minutos'], ['un'])}`,
    hours: (count) => `Recordatorio de ${several(count, ['hora', 'horas'], ['una'])}`,
    welcome: 'Hola de nuevo',
  },
  colours: {
    red: 'ventana roja',
    green: 'ventana verde',
    blue: 'ventana azul',
    orange: 'ventana naranja',
    purple: 'ventana morada',
    yellow: 'ventana amarilla',
  },
  frame: {
    hey: 'Oye, {person}',
    heyAnyone: 'Oye',
    welcome: 'Hola de nuevo, {person}.',
    here: '{hey}, te espera la sesión {name}{where}{which}.',
    hereUnnamed: '{hey}, te necesitan por aquí{where}{which}.',
    waiting: (count) => `hay ${several(count, ['sesión', 'sesiones'], ['una'])} esperando`,
    session: 'La sesión {name}{where}{which}.',
    sessionUnnamed: 'Una sesión{where}{which}.',
    note: 'Una nota{where}:',
    where: ' en {machine}',
    elsewhere: ' en otra máquina',
    which: ', en la {colour}',
    question: 'Tiene una pregunta.',
  },
  needs: {
    who: {
      session: 'La sesión',
      subagent: 'Un subagente',
      teammate: 'El compañero {name}',
      someTeammate: 'Un compañero',
    },
    sentences: {
      run: '{who} quiere ejecutar {what}.',
      edit: '{who} quiere editar {what}.',
      write: '{who} quiere escribir {what}.',
      read: '{who} quiere leer {what}.',
      fetch: '{who} quiere descargar una página de {what}.',
      connect: '{who} quiere conectarse a {what}.',
      use: '{who} quiere usar {what}.',
      permissionFor: '{who} necesita permiso para usar {what}.',
      networkFor: '{who} necesita conectarse a {what}.',
      search: '{who} quiere buscar en la web.',
      plan: '{who} tiene un plan para que lo revises.',
      question: '{who} tiene una pregunta para ti.',
      form: '{who} tiene un formulario para que lo completes.',
      link: 'Un servidor MCP quiere que abras un enlace.',
      permission: '{who} necesita tu permiso.',
      input: '{who} necesita tu respuesta.',
      network: 'Un comando del entorno aislado quiere usar la red.',
    },
    unnamed: { command: 'un comando', file: 'un archivo', web: 'la web', network: 'la red', tool: 'una herramienta' },
    piped: '{what} con la salida enviada a {shell}',
    toolOf: '{what} de {server}',
    andMore: '{what} y otros comandos',
    andFiles: (count) => `{what} y ${several(count, ['archivo', 'archivos'], ['un'])} más`,
    or: ' o ',
    moreQuestions: (count) => `Y ${several(count, ['pregunta', 'preguntas'], ['una'])} más.`,
    stopped: '{who} se detuvo por {cause}.',
    causes: {
      unknown: 'un error',
      promptTooLong: 'un prompt demasiado largo',
      fullContext: 'falta de espacio en la ventana de contexto',
      tooLarge: 'una solicitud demasiado grande',
      outputLimit: 'el límite de salida',
      rateLimit: 'un exceso de solicitudes',
      usageLimit: 'el límite de uso',
      budget: 'el límite de presupuesto',
      billing: 'un error de facturación',
      signIn: 'un error de inicio de sesión',
      account: 'un problema con tu cuenta',
      model: 'un modelo no disponible',
      server: 'un error del servidor',
      connection: 'una pérdida de conexión',
      refused: 'una solicitud rechazada',
      sandbox: 'un error del entorno aislado',
    },
  },
  screen: {
    labels: {
      input: 'Necesita tu respuesta',
      permission: 'Necesita tu permiso',
      failure: 'El turno falló',
      finished: 'Terminado',
      notDelivered: 'No se entregó',
      replyQueued: 'Respuesta en cola',
    },
    buttons: { approve: 'Aprobar', reply: 'Responder', replyField: 'Tu respuesta', jump: 'Ir', close: 'Cerrar' },
    phone: {
      allow: 'Permitir',
      deny: 'Denegar',
      delivered: 'Entregado',
      unconfirmed: 'Sin confirmar',
      tooLate: 'Demasiado tarde',
    },
    place: 'En {folder} (proyecto {project})',
    linkDown: 'Sin conexión con {link}',
    waited: {
      seconds: (count) => `Lleva ${several(count, ['segundo', 'segundos'])} esperando.`,
      minutes: (count) => `Lleva ${several(count, ['minuto', 'minutos'])} esperando.`,
    },
  },
};

export const esSpeech: SpeechWords = {
  fillers: {
    link: 'un enlace',
    hash: 'un hash',
    secret: 'un valor oculto',
    longName: 'un nombre largo',
    andOthers: 'y otros',
  },
  latin: { words: 'el los las que quieres puedo debo con para por una del es lo y en de', letters: '¿¡ñ' },
  signs: {
    pointers: 'lo|esto|eso|este|esta|así|continúo|continúe|procedo|proceda|sigo',
    plurals: 'estos|estas|esos|esas|ambos|ambas',
    choices: 'cuál|cuáles|qué opción|qué prefieres|elige|elija|alguna de|alguno de',
    numbers: 'con el número|con un número',
    alternatives: 'o|alternativamente',
    options: 'opción|alternativa|enfoque|solución',
    advice: 'recom*|propon*|propuesta|sugi*|causa',
    proposals: 'solución|problema|error|falla|falta|puedo',
    asides: 'también|además|nota|ventajas|desventajas',
    steps: 'paso|tarea|fase|punto',
    running: 'ejecut*|ejecút*',
    connectives: 'y|luego|entonces',
  },
};
