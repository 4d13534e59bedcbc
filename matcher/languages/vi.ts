import type { OwnWords } from './own-words.ts';
import type { SpeechWords } from './speech-words.ts';
import type { Language } from './types.ts';

export const vi: Language = {
  code: 'vi',
  spaced: true,
  script: ['ạỹ', 'đđ', 'ơơ', 'ưư'],
  phrases: () => ({
    closers: [
      '(cần|còn) ... (gì|nào) (thêm|khác|nữa) (không|ko)',
      'có thể giúp gì',
      '(cứ|hãy) (cho tôi biết|cho mình biết|nói|báo|hỏi) nếu',
      'cho (tôi|mình) biết nếu',
      '(có|còn) (câu hỏi|thắc mắc) (gì|nào)',
      '(cứ|đừng ngại) (hỏi|nhắn|bảo|nói)',
    ],
    rhetorical: ['^^(tại sao|vì sao)', '^^(kết quả|nguyên nhân|điều này có nghĩa là gì)$$'],
    softOffers: [
      '^^nếu',
      'nếu (bạn|) (muốn|cần)',
      'nếu (lỗi|vẫn|còn|có vấn đề|gặp|có gì)',
      'không cần',
      '(từ giờ|từ nay|lần sau)',
    ],
    machineWaits: ['đang (chờ|đợi) (ci|build)'],
    questions: ['(^|vậy|giờ) (bạn|anh|chị) (có|) muốn (tôi|mình|em)'],
    requests: [
      'cho (tôi|mình|em) biết',
      '(vui lòng|hãy) (xác nhận|chọn|cung cấp|dán|gửi|chia sẻ|trả lời|cấp quyền)',
      '^gửi (cho|) (tôi|mình|em)',
      '(chờ|đợi) (bạn|anh|chị) (xác nhận|trả lời|quyết định|duyệt)',
      '(tôi|mình|em) cần ... (để tiếp tục|để làm tiếp|trước khi|bạn xác nhận|bạn cung cấp|bạn chọn|biết)',
      '^để (tiếp tục|làm tiếp) (tôi|mình|em) cần',
      '(tôi|mình|em) (không thể tiếp tục|chưa thể tiếp tục|đang bị chặn|bị kẹt)',
      '(bạn|anh|chị) (sẽ|) (cần|phải) tự',
      '(báo|nhắn) (lại|) (cho|) (tôi|mình|em) (khi|kết quả|nhé|biết)',
      '(chờ|đợi) (xác nhận|phản hồi|quyết định|câu trả lời) (của|từ) (bạn|anh|chị)',
      '(bạn|anh|chị) (xác nhận|chọn|gửi|cung cấp|duyệt) (giúp|giùm|cho) (tôi|mình|em)',
      '^(gõ|nhắn|trả lời|nhập) (có|ok|yes|đồng ý|_) để (tiếp tục|xác nhận|mình|tôi|em)',
      '(do bạn quyết định|quyền quyết định là của bạn|quyết định là ở bạn|bạn phải quyết định|cần bạn quyết)',
      '^(bạn|anh|chị|nhờ bạn) ... (giúp|giùm|hộ) (tôi|mình|em) (nhé|nha|với|)$',
    ],
    answers: ['^^(vì|bởi vì|lý do)', '^^(không|có|hầu như không|không đáng kể|một chút|ngược lại)$'],
    blockers: [
      'cho (tôi|mình|em) biết ... trước khi',
      '^^nếu (bạn|anh|chị) (gửi|dán|cung cấp|xác nhận|cho tôi biết|cho mình biết)',
    ],
    promises: [
      '(tôi|mình|em) (sẽ|làm tiếp|tiếp tục|bắt đầu|làm luôn)',
      '(tôi|mình|em) mới (bắt đầu|làm|sửa|chạy|tiếp tục|triển khai)',
    ],
    sequels: ['^^(sau đó|rồi|xong|khi đó|từ đó|có thông tin)'],
    steps: ['(^|hãy|vui lòng|bạn cần|bạn) (chạy|đăng nhập|cài|bật|khởi động lại|cấp|mở|bấm|nhấn)', '^vui lòng'],
    obstacles: [
      '(tôi|mình|em) (không có quyền|không thể chạy|không thể truy cập|không chạy được)',
      '(chưa nhận được|không nhận được)',
    ],
    assents: ['^^(nếu|khi|sau khi) (bạn|anh|chị|) (thấy|) (đồng ý|ổn|ok|duyệt|xác nhận|làm xong)'],
    preferences: ['(tôi|mình|em) (đề xuất|khuyên|nghiêng về|khuyến nghị)'],
    dissents: ['nếu (bạn|anh|chị) (thích|ưu tiên|muốn dùng)'],
    addresses: ['(bạn|anh|chị)'],
    alternatives: ['(hay|hoặc)'],
    stakes: ['(trước khi|kế hoạch)'],
    vagueActs: ['(giải thích|chỉnh sửa|điều chỉnh|thay đổi|bổ sung|giúp|hỗ trợ)'],
    vagueThings: ['(gì|phần nào|chỗ nào|điểm nào) (thêm|nữa|khác|) không$$'],
    leadIns: ['(hoạt động như thế nào|hoạt động thế nào|có gì thay đổi|chuyện gì)'],
    questionLists: ['(vài|một số|hai|ba) câu hỏi'],
    recommendations: ['^^(nếu có|nếu không|tùy|tuỳ)'],
    withdrawals: ['^^(thôi bỏ qua|không cần nữa)'],
    trials: ['(^|hãy|bạn|vui lòng) (thử|kiểm tra|tải lại|xem)'],
    reportBacks: [
      '(rồi|và) (gửi mình|gửi tôi|báo lại|báo tôi|báo mình|báo kết quả|báo tình hình|cho tôi biết|cho mình biết)',
    ],
    contingencies: ['nếu'],
    lookouts: ['(đang theo dõi|chúng ta sẽ biết|sẽ cho ta biết)'],
    consents: [
      '(đến khi|tới khi|sau khi|ngay khi|khi nào|nếu chưa được|khi chưa được) (bạn|anh|chị) (đồng ý|xác nhận|duyệt|cho phép|quyết định|bật đèn xanh|làm xong)',
      '(chưa có|không có) (sự|) (đồng ý|xác nhận|cho phép) (của|từ) (bạn|anh|chị)',
    ],

    holds: ['(tôi|mình|em) (tạm dừng|dừng|chưa|không|chờ|đợi|sẵn sàng)'],

    waits: ['(tôi|mình|em) (vẫn|đang|vẫn đang|còn|chỉ|) (chờ|đợi|cần|thiếu)'],

    yours: ['(của|từ|chờ|đợi|cần) (bạn|anh|chị)'],

    gates: ['(sau khi|ngay khi|chỉ khi) (bạn|anh|chị)'],

    replies: ['(^|hãy|rồi|và) (đính kèm|dán|tải|gửi) ... (vào đây|lên đây)'],

    exemptions: ['(không|nếu|build|pipeline|ci|chạy xong|cần sửa|cần đọc|cần xem|cần kiểm tra|cần lưu ý|cần nói)'],

    deeds: ['(tôi|mình|em) (đã|vừa)'],

    samples: ['(câu mẫu|trích đoạn|khảo sát|trắc nghiệm|faq)'],

    habits: ['(từ giờ|từ nay|sau này|lần sau|luôn luôn|không bao giờ)'],

    needs: ['(tôi|mình|em) (vẫn|còn|) (cần|thiếu) (thêm|) (các thông tin sau|những thông tin sau|)$$'],

    unknowns: ['(chưa rõ|không rõ|mơ hồ|câu trả lời)'],

    pleas: ['^(hãy|bạn hãy|nhờ bạn|phiền bạn)'],

    courtesies: ['(lưu ý|chú ý|tham khảo|yên tâm|để biết thêm)'],

    completions: ['(^|đã) (xong|hoàn thành|hoàn tất)'],
    provisos: ['(khi|nếu|nhưng)'],
    unfinished: ['(chưa|gần|sắp) (xong|hoàn thành|hoàn tất)'],
  }),
};

export const viWords: OwnWords = {
  code: 'vi',
  marks: { stop: '.', comma: ', ', gap: ' ' },
  headings: {
    seconds: (count) => `Lời nhắc sau ${count} giây`,
    minutes: (count) => `Lời nhắc sau ${count} phút`,
    hours: (count) => `Lời nhắc sau ${count} giờ`,
    welcome: 'Chào mừng trở lại',
  },
  colours: {
    red: 'màu đỏ',
    green: 'màu xanh lá',
    blue: 'màu xanh dương',
    orange: 'màu cam',
    purple: 'màu tím',
    yellow: 'màu vàng',
  },
  frame: {
    hey: '{person} ơi',
    heyAnyone: 'Bạn ơi',
    welcome: 'Chào mừng {person} trở lại.',
    here: '{hey}, phiên {name} đang chờ bạn{which}.',
    hereUnnamed: '{hey}, có việc đang chờ bạn{which}.',
    waiting: (count) => `có ${count} phiên đang chờ`,
    session: 'Phiên {name}{which}.',
    sessionUnnamed: 'Một phiên{which}.',
    note: 'Một lời nhắn:',
    which: ', ở cửa sổ {colour}',
    question: 'Có một câu hỏi.',
  },
  needs: {
    who: {
      session: 'Phiên này',
      subagent: 'Một tác tử phụ',
      teammate: 'Thành viên {name}',
      someTeammate: 'Một thành viên',
    },
    sentences: {
      run: '{who} muốn chạy {what}.',
      edit: '{who} muốn sửa {what}.',
      write: '{who} muốn ghi {what}.',
      read: '{who} muốn đọc {what}.',
      fetch: '{who} muốn tải một trang từ {what}.',
      connect: '{who} muốn kết nối tới {what}.',
      use: '{who} muốn dùng {what}.',
      permissionFor: '{who} xin phép dùng {what}.',
      networkFor: '{who} xin phép kết nối tới {what}.',
      search: '{who} muốn tìm kiếm trên mạng.',
      plan: '{who} có một kế hoạch cần bạn xem.',
      question: '{who} có một câu hỏi cho bạn.',
      form: '{who} có một biểu mẫu cần bạn điền.',
      link: 'Một máy chủ MCP muốn bạn mở một liên kết.',
      permission: '{who} cần bạn cho phép.',
      input: '{who} cần bạn trả lời.',
      network: 'Một lệnh trong môi trường cách ly muốn dùng mạng.',
    },
    unnamed: { command: 'một lệnh', file: 'một tệp', web: 'một trang mạng', network: 'mạng', tool: 'một công cụ' },
    piped: '{what} rồi chuyển đầu ra cho {shell}',
    toolOf: '{what} của {server}',
    andMore: '{what} và các lệnh khác',
    andFiles: (count) => `{what} và ${count} tệp khác`,
    or: ' hay ',
    moreQuestions: (count) => `Và ${count} câu hỏi nữa.`,
    stopped: '{who} đã dừng vì {cause}.',
    causes: {
      unknown: 'gặp lỗi',
      promptTooLong: 'nội dung nhập quá dài',
      fullContext: 'cửa sổ ngữ cảnh đã đầy',
      tooLarge: 'yêu cầu quá lớn',
      outputLimit: 'chạm giới hạn đầu ra',
      rateLimit: 'có quá nhiều yêu cầu',
      usageLimit: 'hết hạn mức sử dụng',
      budget: 'hết ngân sách',
      billing: 'lỗi thanh toán',
      signIn: 'lỗi đăng nhập',
      account: 'tài khoản của bạn có vấn đề',
      model: 'mô hình không khả dụng',
      server: 'lỗi máy chủ',
      connection: 'mất kết nối',
      refused: 'yêu cầu bị từ chối',
      sandbox: 'lỗi môi trường cách ly',
    },
  },
  screen: {
    labels: {
      input: 'Cần bạn trả lời',
      permission: 'Cần bạn cho phép',
      failure: 'Đã thất bại',
      finished: 'Đã xong',
      notDelivered: 'Chưa gửi được',
      replyQueued: 'Câu trả lời đang chờ gửi',
    },
    buttons: {
      approve: 'Cho phép',
      reply: 'Trả lời',
      replyField: 'Câu trả lời của bạn',
      jump: 'Chuyển tới',
      close: 'Đóng',
    },
    place: 'Trong {folder} (dự án {project})',
    waited: {
      seconds: (count) => `Đã chờ ${count} giây.`,
      minutes: (count) => `Đã chờ ${count} phút.`,
    },
  },
};

export const viSpeech: SpeechWords = {
  fillers: {
    link: 'một liên kết',
    hash: 'một mã băm',
    secret: 'một giá trị ẩn',
    longName: 'một tên dài',
    andOthers: 'và các mục khác',
  },
  latin: { words: 'bạn tôi có không và muốn này là của mình', letters: 'đơưăạảếệộốớ' },
  signs: {
    pointers: 'này|đó|nó|vậy|tiếp tục',
    plurals: 'những|các|cả hai',
    choices: 'nào|chọn',
    numbers: 'bằng số',
    alternatives: 'hay|hoặc',
    options: 'cách|phương án|lựa chọn',
    advice: 'đề xuất|khuyên|nguyên nhân',
    proposals: 'giải pháp|vấn đề|lỗi|thiếu',
    asides: 'ngoài ra|lưu ý|ưu điểm|nhược điểm',
    steps: 'bước|mục|giai đoạn',
    running: 'chạy',
    connectives: 'và|rồi',
  },
};
