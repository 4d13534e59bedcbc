/** Each list is the alternatives of a pattern, in lower case. `*` stands for a word's ending. */
export interface SecretWords {
  /** Plain texts, one of which is in each of the names below. Names are compiled only for a text that has one. */
  cues: string;
  /** Names for what a person chooses, which can be any word. */
  passwords: string;
  /** Names for what a machine issues. Programmers use most of them for other things too. */
  tokens: string;
  /** Names for a secret of several words. */
  phrases: string;
  /** What leads from a name to its value: "is". */
  links: string;
  /** What leads from a name to its owner: "for". */
  owners?: string;
  /** Words that follow a link and are no password: "wrong". */
  remarks?: string;
}

export const SECRET_WORDS = {
  en: {
    cues:
      'password|passwd|passcode|pass=|_pass|-pass|pw|pin|secret|token|credential|bearer|basic|otp|psk|cvv|cvc|' +
      'card number|key|_auth|-auth|_pat|-pat| code|phrase|seed words|recovery words|mnemonic',
    passwords: 'pass(?:word|wd|code)s?|pwd|pw|pin(?: code)?|(?<=[_-])pass|(?<![a-z])pass(?==)',
    tokens:
      'secrets?|token|credentials?|bearer|basic|otp|totp|psk|cvv|cvc|card number|(?<=[_-])(?:key|auth|pat)|' +
      '(?:api|access|private|secret|licen[sc]e|signing|encryption|master|account|recovery)[ _-]?key|' +
      '(?:recovery|backup|verification|security|access|login|one-time|2fa|mfa|otp) codes?',
    phrases: 'pass ?phrase|(?:seed|recovery) (?:phrase|words)|mnemonic',
    links: 'is|are|was|to|as|be|becomes',
    owners: 'for|of|on|to|in|at|from',
    remarks:
      'a|an|the|no|not|none|null|nil|undefined|true|false|yes|ok|string|str|number|boolean|text|in|on|at|to|of|for|' +
      'from|with|by|as|it|its|this|that|these|what|which|where|your|my|our|their|i|we|you|too|very|also|never|' +
      'always|all|both|one|there|here|and|or|if|when|be|so|up|out|new|old|same|wrong|right|correct|incorrect|valid|' +
      'invalid|empty|blank|weak|strong|short|long|set|unset|reset|sent|kept|lost|shown|hidden|known|unknown|' +
      'written|read|gone|done|fine|good|bad|safe|secure|ready|stale|optional|present|absent|visible|available|' +
      'different|default|plain|plaintext|log|sign|use|continue|connect|unlock|proceed|access|get|run|' +
      '[a-z]{2,20}(?:ed|ing|ly)',
  },
  de: {
    cues: 'passwort|passwört|kennw|geheim|schlüssel|zugangs|wiederherstellungs|sicherheitscode|bestätigungs',
    passwords: 'passw[oö]rt*|kennw[oö]rt*|geheimzahl',
    tokens: 'schlüssel|geheimnis|zugangsdaten|(?:wiederherstellungs|zugangs|sicherheits|bestätigungs)code',
    phrases: 'wiederherstellungsphrase',
    links: 'ist|lautet|heißt|war|auf',
    owners: 'für|von|vom|des|der|zum|zur',
    remarks:
      'ein|eine|der|die|das|nicht|noch|zu|im|falsch|richtig|korrekt|leer|gültig|ungültig|abgelaufen|gesetzt|' +
      'gespeichert|geändert|erforderlich|nötig|unbekannt|sicher|schwach',
  },
  es: {
    cues: 'contraseña|clave|secreto|credenciales|código|frase',
    passwords: 'contraseñas?|clave de acceso',
    tokens: 'clave|secreto|credenciales|código de (?:recuperación|verificación|acceso|seguridad)',
    phrases: 'frase (?:semilla|secreta|de recuperación)',
    links: 'es|era|será|a|por',
    owners: 'de|del|para',
    remarks: 'el|la|un|una|muy|demasiado|(?:in)?correcta|(?:in)?válida|obligatoria|necesaria|débil|segura|errónea',
  },
  fr: {
    cues: 'de passe|mdp|code secret|jeton|clé|clef|code d|secrète|récupération',
    passwords: 'mots? de passe|mdp|code secret',
    tokens: "jeton|clé|clef|code (?:de (?:récupération|vérification|secours|sécurité)|d['’]accès)",
    phrases: 'phrase (?:secrète|de passe|de récupération)',
    links: 'est|était|sera|à|en',
    owners: "de|du|des|pour|d['’]*",
    remarks: 'le|une|dans|trop|bien|faux|vide|requis|(?:in)?valide|obligatoire|faible|manquant|[a-zé]{2,20}é',
  },
  it: {
    cues: 'parola|chiave|segret|credenziali|codice|recupero',
    passwords: "parola d['’]ordine",
    tokens: 'chiave|segreto|credenziali|codice di (?:recupero|verifica|accesso|sicurezza)',
    phrases: 'frase (?:segreta|di recupero)',
    links: 'è|sarà',
    owners: 'di|per|della|dell*',
    remarks: 'il|troppo|stata|errata|sbagliata|corretta|vuota|scaduta|valida|richiesta|obbligatoria|debole',
  },
  pt: {
    cues: 'senha|palavra-passe|chave|segredo|credenciais|código|frase',
    passwords: 'senhas?|palavra-passe',
    tokens: 'chave|segredo|credenciais|código de (?:recuperação|verificação|acesso|segurança)',
    phrases: 'frase (?:semente|de recuperação)',
    links: 'é|para',
    owners: 'do|da',
    remarks: 'o|uma|muito|(?:in)?correta|errada|obrigatória|necessária|fraca',
  },
  pl: {
    cues: 'hasł|haseł|klucz|sekret|kod|fraza',
    passwords: 'hasł*|haseł',
    tokens: 'klucz*|sekret*|kod (?:odzyskiwania|weryfikacyjny|dostępu|zapasowy)',
    phrases: 'fraza odzyskiwania',
    links: 'jest|brzmi|na',
    owners: 'dla|użytkownika',
    remarks: 'w|za|nie|błędne|(?:nie)?poprawne|(?:nie)?prawidłowe|puste|wymagane|słabe|ustawione',
  },
  ru: {
    cues: 'парол|пин|токен|ключ|секрет|код|фраза',
    passwords: 'парол*|пин(?:-код*)?',
    tokens: 'токен*|ключ*|секрет*|код (?:восстановления|подтверждения|доступа)|резервный код',
    phrases: '(?:сид|секретная|кодовая)[ -]фраза',
    links: 'это|будет|на',
    owners: 'для|от|к|пользователя',
    remarks: 'не|в|неверный|верный|пустой|обязателен',
  },
  uk: {
    cues: 'пін|код|фраза',
    passwords: 'пін(?:-код*)?',
    tokens: 'код (?:відновлення|підтвердження|доступу)|резервний код',
    phrases: '(?:сід|секретна|кодова)[ -]фраза',
    links: 'це|буде',
    owners: 'від|до|користувача',
    remarks: 'невірний|неправильний|порожній',
  },
  tr: {
    cues: 'şifre|parola|anahtar|kodu|kurtarma',
    passwords: 'şifre*|parola*',
    tokens: 'anahtar*|(?:kurtarma|doğrulama|erişim) kodu',
    phrases: 'kurtarma ifadesi',
    links: 'olarak|şu',
  },
  vi: {
    cues: 'mật|khóa|khoá|mã|khôi',
    passwords: 'mật khẩu|mật mã',
    tokens: 'khóa|khoá|mã (?:khôi phục|xác minh|xác thực|truy cập)',
    phrases: 'cụm từ khôi phục',
    links: 'là|thành',
    owners: 'của|cho',
    remarks: 'gì|bắt|sai|đúng|không',
  },
  ja: {
    cues: 'パス|暗証番号|合言葉|トークン|シー|キー|秘密鍵|コード',
    passwords: 'パスワード|パスコード|暗証番号|合言葉',
    tokens: 'トークン|シークレット|キー|秘密鍵|(?:リカバリー?|認証|確認|バックアップ)コード',
    phrases: 'パスフレーズ|シードフレーズ',
    links: 'は|を|が',
  },
  ko: {
    cues: '번호|패스워드|비번|암호|토큰|시크릿|키|코드|문구|구문',
    passwords: '비밀 ?번호|패스워드|비번|암호(?!화)',
    tokens: '토큰|시크릿|키|(?:복구|인증|백업) ?(?:코드|번호)',
    phrases: '(?:복구|시드) ?(?:문구|구문)',
    links: '는|은|를|을|가',
  },
  zh: {
    cues: '码|碼|令|钥|鑰|助记词|助記詞',
    passwords: '密码|密碼|口令',
    tokens: '令牌|密钥|密鑰|秘钥|金鑰|(?:恢复|验证|备用)码|(?:恢復|驗證|備用)碼',
    phrases: '助记词|助記詞',
    links: '是|为|為|成',
  },
} satisfies Record<string, SecretWords>;
