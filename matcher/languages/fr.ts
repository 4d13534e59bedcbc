import { several } from './counts.ts';
import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

export const fr: Language = {
  code: 'fr',
  spaced: true,
  script: ['àà', 'èê'],
  markers:
    "le les une pour du je tu vous moi que sont c'est à dans votre autre merci ici j'attends j'ai avec faut suis peux " +
    'pouvez veuillez dis dites besoin veux voulez puis toi connecte quel quelle',
  abbreviations: ['ex', 'cf'],
  phrases: () => ({
    blockers: [
      '(dis|dites) moi si (tu|vous) (veux|voulez|préfères|préférez|souhaites|souhaitez) ... ou',
      '(dis|dites) moi si je (peux|dois|continue|lance)',
      'si (ça|cela) (te|vous) (va|convient) je (lance|commence|continue|passe|procède)',
      "^^si (tu|vous) (me donnes|me donnez|me dis|me dites|m'envoies|m'envoyez|confirmes|confirmez|valides|validez)",
    ],
    closers: [
      "(autre chose|d'autre chose|quelque chose d'autre)$$",
      "(autre chose|quelque chose d'autre) (que|à|sur|pour|dont)",
      "(^|avez vous|as tu|tu as|vous avez|y a t il) (d'autres|des|une autre) question*",
      "(n'hésite|n'hésitez) pas",
      "(comment|quoi) puis je (vous aider|t'aider)",
      "(dis moi|dites moi|fais moi savoir|faites moi savoir|préviens moi|prévenez moi|fais moi signe) (si|s'il)",
    ],
    rhetorical: [
      '^^(et|mais|) pourquoi',
      '^^(le|la|) (résultat|cause|raison|problème)$$',
      '^^(quand|lequel|laquelle|que) (devrais tu|devriez vous)',
    ],
    softOffers: [
      "^^(et|mais|) (si|s'il y|en cas|au besoin)",
      'si (tu|vous) (le|) (veux|voulez|souhaites|souhaitez|préfères|préférez)',
      'si besoin',
      "(si|s'il) (ça recommence|ça persiste|ça échoue|cela persiste|le problème|l'erreur|jamais|nécessaire|y a un)",
      "(pas besoin|tu n'as rien|vous n'avez rien|inutile de)",
      "(désormais|dorénavant|à l'avenir)",
    ],
    machineWaits: ["(j'attends|en attente de) (la fin|la ci|le build)"],
    questions: [
      '^(veux tu|voulez vous|souhaites tu|souhaitez vous|préfères tu|préférez vous|dois je|peux tu|pouvez vous|pourrais tu|pourriez vous|puis je)',
      "^(tu veux|vous voulez|tu préfères|vous préférez) (que|qu'on)",
      '(préfères tu|préférez vous)',
      '^est ce que (tu|vous|je)',
    ],
    requests: [
      "(dis|dites|indique|indiquez|préviens|prévenez) moi (l'*|les|ton|ta|votre|quel*|lequel|laquelle|lesquel*|ce|comment|où|quand|dès|une fois|le|la|et)",
      '(envoie|envoyez|donne|donnez|colle|collez|confirme|confirmez|montre|montrez|précise|précisez|transmets|transmettez|partage|partagez|décris|décrivez) moi',
      "^(colle|collez|partage|partagez) (ici|la sortie|l'erreur|le résultat|le message|le log|les logs)",
      "(merci de|veuillez) (me|) (confirmer|choisir|préciser|fournir|valider|indiquer|m'indiquer|m'envoyer|dire|transmettre|partager|communiquer|coller)",
      '^^(réponds|répondez|tape _|tapez _) ... (ou|et|pour continuer|pour confirmer)',
      "^^(choisis|choisissez) (une option|une des|l'une|l'option|un numéro|entre)",
      "j'ai besoin (que tu|que vous|de ton|de ta|de votre)",
      "(j'attends|attente de) (ton|ta|tes|votre|vos) (feu vert|accord|confirmation|réponse|validation|décision|retour|instructions|choix|go)",
      '(dès que|une fois que|quand) (tu|vous) (me|) (auras|aurez|) (confirm*|valid*) ... (je|on)',
      "j'ai besoin de savoir",
      "(il me faut|il me manque|j'ai besoin|j'aurais besoin) ... (pour continuer|pour avancer|pour poursuivre|pour commencer|avant de)",
      "^pour (continuer|avancer|poursuivre) ... (il me faut|j'ai besoin)",
      'je (suis bloqué*|ne peux pas continuer|ne peux pas avancer|ne peux pas poursuivre|ne peux pas aller plus loin)',
      '(devras|devrez|dois|devez|faudra) (le|la|les|) (lancer|*exécuter|faire|pousser|valider) ... (toi même|vous même)',
      '^(quand|dès que|une fois) ... (dis|dites|préviens|prévenez|fais|faites) (le|) moi',
      '^(à toi|à vous) de (jouer|choisir|décider|trancher|me dire)',
      '^(confirme|confirmez) (si|et|pour)',
      "(il me faut|il me manque|il me faudrait|j'aurais besoin|j'ai besoin) (du|de la|des|d'un|d'une|le|la|les|un|une|ton|ta|votre|de voir)",
      '(^avec|sur|après|dès) (ton|ta|votre) (accord|feu vert|validation|confirmation|go)$',
      '(^|et) (colle|collez|copie|copiez) ... ici',
      'je (te|vous) laisse (choisir|décider|trancher|me dire|confirmer)',
      '(fais|faites) moi signe (quand|dès|une fois)',
      '^(tape|tapez|écris|écrivez) (oui|ok|go|_) (pour|et je) (lancer|continuer|confirmer|valider|poursuivre|que je|lance|continue)',
      "(c'est à toi de|c'est à vous de|décision te revient|décision vous revient|décision t'appartient|décision vous appartient|c'est ta décision|c'est votre décision)",
    ],
    leadIns: [
      "^^(et|mais|alors|) (que se passe|comment ça marche|qu'est ce qui|c'est quoi|et si)",
      "^^(et|) (comment l'utiliser|comment tester|comment faire|qu'est ce que ça|le saviez vous)",
    ],
    answers: [
      '^^(parce|car|la réponse|la raison|en fait)',
      '^^(oui|non)$',
      '^^(à peine|pas vraiment|pas du tout|un peu|très peu|au contraire)$',
    ],
    withdrawals: ['^^(laisse|laissez) tomber'],
    promises: [
      "(^|et|puis|ensuite) (je|on) (le|la|les|te|vous|m'en|) (lance|relance|continue|reprends|commence|passe|fais|change|corrige|supprime|termine|vérifie|regarde|pousse|occupe|vais|pourrai)",
      "(*erai|*irai|*drai|saurai|j'applique|je l'applique|j'enchaîne|j'implémente|que je puisse)",
    ],
    sequels: ["^^(ensuite|puis|après|avec ça|avec cela|avec ces|une fois fait|une fois que c'est)"],
    steps: [
      '^(lance|lancez|pousse|poussez|exécute|exécutez|connecte toi|connectez vous|ajoute|ajoutez|active|activez|installe|installez|redémarre|redémarrez|crée|créez|autorise|autorisez|ouvre|ouvrez|configurez|clique|cliquez|enregistrez)',
      '(tu dois|vous devez|tu devras|vous devrez|il faut que tu|il faut que vous)',
      '^(merci de|veuillez) (le|la|les|me|) (*er|*ir|*re)',
    ],
    obstacles: [
      "(je n'ai pas accès|je n'ai pas les droits|je n'ai pas la permission|je ne peux pas lancer|je ne peux pas exécuter|je ne peux pas accéder|je ne peux pas le)",
      "(je n'ai pas reçu|message a été coupé)",
    ],
    assents: [
      "si (c'est bon|c'est ok|tout est bon|tu es d'accord|vous êtes d'accord|ça te va|ça vous va|cela vous convient|ça te convient|le plan)",
      "^^(dès que|une fois que|quand) (tu as|tu auras|vous avez|vous aurez|tu l'as|vous l'aurez)",
    ],
    preferences: [
      '(je recommande|je conseille|je suggère|je penche|je partirais|ma recommandation|je te recommande|je vous recommande)',
    ],
    dissents: ['si (tu préfères|vous préférez)'],
    addresses: ['(tu|vous|toi|ton|ta|tes|votre|vos)'],
    alternatives: ['ou'],
    stakes: ['(avant que|avant de|plan)'],
    vagueActs: ['(détaille|précise|clarifie|*ajuste*|modifie*|change*|*ajoute*|*améliore*|*explique|aide*|besoin)'],
    vagueThings: [
      "(quelque chose|quoi que ce soit|un point en particulier|un autre point|une partie|d'autres modifications|d'autres ajustements|d'autres points|certains points)",
    ],
    questionLists: ['(quelques|deux|trois|plusieurs) (questions|précisions|points à clarifier|points à confirmer)'],
    recommendations: ["^^(si oui|sinon|dans ce cas|selon|ça me permettra|cela me permettra|ça m'aidera)"],
    trials: [
      '(^|merci de|veuillez) (teste|testez|tester|essaie|essaye|essayez|réessaie|réessayez|relance|relancez|relancer|recharge|rechargez|vérifie|vérifiez|vérifier|regarde|regardez|rafraîchis)',
    ],
    reportBacks: ['(et|puis) (dis moi|dites moi|de me|me dire|tiens moi|tenez moi|fais moi savoir|faites moi savoir)'],
    contingencies: [
      "(si|s'il) (tu as|vous avez|tu veux|vous voulez|tu souhaites|vous souhaitez|besoin|y a|quelque chose|jamais|le problème|tu rencontres|vous rencontrez)",
    ],
    lookouts: ['(je surveille|nous dira|nous diront|me dira|me diront|on saura|nous saurons)'],
    stepShapes: ["^^* (le|la|les|moi|toi|ton|ta|tes|votre|vos|_) ... (et|puis) (je|j'*)"],
    statements: [
      "^^(je|j'*|on|et|mais|puis|ensuite|quand|dès|après|avant|si|pour|avec|dans|sur|tous|toutes|voici|voilà|reste|manque|c'est|*é)",
    ],
    consents: [
      "(tant que|jusqu'à ce que|dès que|une fois que|quand) (tu|vous) ... (valid*|confirm*|feu vert|accord|tranché|décidé|l'auras fait|l'aurez fait)",
      "(sans|jusqu'à|en attendant) (ton|ta|votre) (accord|feu vert|validation|confirmation|go|ok|autorisation|aval)",
    ],

    holds: ["(je ne|je n'*|je m'arrête|je reste|je patiente|j'attends|je suspends|prêt à|en pause)"],

    waits: [
      "(^en attente de|j'attends|j'ai besoin|j'aurai besoin|il me faut|il me manque|suis en attente|reste en attente|en pause en attendant)",
    ],

    yours: ['(de toi|de vous|de ta part|de votre part)'],

    possessives: ['(ton|ta|tes|votre|vos)'],

    gates: ['(dès que|une fois que|après que) (tu|vous)'],

    replies: ['(^|et|puis) (joins|joignez|colle|collez|dépose|déposez|poste|postez) ... ici'],

    exemptions: ['(pas|rien|si|build|pipeline|ci|déploiement|compilation|tests)'],

    grants: ['avec (ton|votre) (accord|feu vert|validation|autorisation)'],

    deeds: ["j'ai (*é|écrit|fait|mis)"],

    samples: ['(exemples|extrait|échantillon|quiz|faq|sondage|questionnaire)'],

    habits: ["(désormais|dorénavant|à l'avenir|toujours|jamais)"],

    needs: [
      "(il me faut|il me manque|il me faudrait|j'ai besoin|j'ai encore besoin) (encore|toujours|) (de|de ceci|)$$",
    ],

    unknowns: ['(ambigu*|flou*|pas clair*|des réponses|les réponses|la réponse|deviner|pas encore|encore rien)'],

    completions: ["(^|c'est|est|sont|j'ai) (maintenant|) (fait|terminé*|fini*|corrigé*)$"],
    provisos: ['(quand|lorsque|une fois|dès que|mais)'],
    unfinished: ['(pas|presque) (encore|) (fait|terminé*|fini*)'],
  }),
};

export const frWords: OwnWords = {
  code: 'fr',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `Rappel après ${several(count, ['seconde', 'secondes'], ['une'])}`,
    minutes: (count) => `Rappel après ${several(count, ['minute', 'minutes'], ['une'])}`,
    hours: (count) => `Rappel après ${several(count, ['heure', 'heures'], ['une'])}`,
    welcome: 'Bon retour',
  },
  colours: {
    red: 'fenêtre rouge',
    green: 'fenêtre verte',
    blue: 'fenêtre bleue',
    orange: 'fenêtre orange',
    purple: 'fenêtre violette',
    yellow: 'fenêtre jaune',
  },
  frame: {
    hey: 'Bonjour {person}',
    heyAnyone: 'Bonjour',
    welcome: 'Bon retour, {person}.',
    here: '{hey}, la session {name} vous attend{where}{which}.',
    hereUnnamed: '{hey}, on vous attend par ici{where}{which}.',
    waiting: (count) => `${several(count, ['session vous attend', 'sessions vous attendent'], ['une'])}`,
    session: 'La session {name}{where}{which}.',
    sessionUnnamed: 'Une session{where}{which}.',
    note: 'Une note{where} :',
    where: ' sur {machine}',
    elsewhere: ' sur une autre machine',
    which: ', dans la {colour}',
    question: 'Elle a une question.',
  },
  needs: {
    who: {
      session: 'La session',
      subagent: 'Un sous-agent',
      teammate: 'Le coéquipier {name}',
      someTeammate: 'Un coéquipier',
    },
    sentences: {
      run: '{who} veut exécuter {what}.',
      edit: '{who} veut modifier {what}.',
      write: '{who} veut écrire {what}.',
      read: '{who} veut lire {what}.',
      fetch: '{who} veut récupérer une page sur {what}.',
      connect: '{who} veut se connecter à {what}.',
      use: '{who} veut utiliser {what}.',
      permissionFor: "{who} demande l'autorisation d'utiliser {what}.",
      networkFor: '{who} demande à se connecter à {what}.',
      search: '{who} veut faire une recherche sur le web.',
      plan: '{who} a un plan à vous faire relire.',
      question: '{who} a une question pour vous.',
      form: '{who} a un formulaire à vous faire remplir.',
      link: "Un serveur MCP vous demande d'ouvrir un lien.",
      permission: '{who} a besoin de votre autorisation.',
      input: '{who} attend votre réponse.',
      network: 'Une commande du bac à sable veut accéder au réseau.',
    },
    unnamed: { command: 'une commande', file: 'un fichier', web: 'le web', network: 'un réseau', tool: 'un outil' },
    piped: '{what} redirigé vers {shell}',
    toolOf: '{what} de {server}',
    andMore: "{what} et d'autres commandes",
    andFiles: (count) => `{what} et ${several(count, ['autre fichier', 'autres fichiers'], ['un'])}`,
    or: ' ou ',
    moreQuestions: (count) => `Et ${several(count, ['autre question', 'autres questions'], ['une'])}.`,
    stopped: "{who} s'est arrêté : {cause}.",
    causes: {
      unknown: "une erreur s'est produite",
      promptTooLong: 'le prompt est trop long',
      fullContext: 'la fenêtre de contexte est pleine',
      tooLarge: 'la requête est trop volumineuse',
      outputLimit: 'la limite de sortie est atteinte',
      rateLimit: 'il y a eu trop de requêtes',
      usageLimit: "la limite d'utilisation est atteinte",
      budget: 'le budget est épuisé',
      billing: 'il y a un problème de facturation',
      signIn: "l'authentification a échoué",
      account: 'il y a un problème avec votre compte',
      model: "le modèle n'est pas disponible",
      server: 'le serveur a renvoyé une erreur',
      connection: 'la connexion a été perdue',
      refused: 'la requête a été refusée',
      sandbox: 'le bac à sable a renvoyé une erreur',
    },
  },
  screen: {
    labels: {
      input: 'Attend votre réponse',
      permission: 'Attend votre autorisation',
      failure: 'Échec du tour',
      finished: 'Terminé',
      notDelivered: 'Non distribué',
      replyQueued: 'Réponse en attente',
    },
    buttons: {
      approve: 'Autoriser',
      reply: 'Répondre',
      replyField: 'Votre réponse',
      jump: 'Afficher',
      close: 'Fermer',
    },
    phone: {
      allow: 'Autoriser',
      deny: 'Refuser',
      delivered: 'Transmis',
      unconfirmed: 'Non confirmé',
      tooLate: 'Trop tard',
    },
    place: 'Dans {folder} (projet {project})',
    linkDown: 'La liaison avec {link} est coupée',
    waited: {
      seconds: (count) => `En attente depuis ${several(count, ['seconde', 'secondes'])}.`,
      minutes: (count) => `En attente depuis ${several(count, ['minute', 'minutes'])}.`,
    },
  },
};

export const frSpeech: SpeechWords = {
  fillers: {
    link: 'un lien',
    hash: 'un hash',
    secret: 'une valeur masquée',
    longName: 'un nom long',
    andOthers: "et d'autres",
  },
  latin: { words: 'je le les vous tu veux dois est et ou que une des dans pour avec sur de faut', letters: 'êèœû' },
  signs: {
    pointers: 'ça|cela|ceci|ce|cette|je le|je la|continue*|procède',
    plurals: 'ces|les deux|je les',
    choices: "lequel|laquelle|lesquel*|quel|quelle|choisi*|l'une|l'un",
    numbers: 'par le numéro|avec le numéro',
    alternatives: 'ou|sinon|soit',
    options: 'option|approche|solution|variante|piste',
    advice: 'recommand*|propos*|suggè*|cause',
    proposals: 'solution|correctif|problème|erreur|échoue|manque|je peux',
    asides: 'aussi|par ailleurs|remarque|avantages|inconvénients',
    steps: 'étape|tâche|phase|point',
    running: 'exécut*',
    connectives: 'et|puis|ensuite',
  },
};
