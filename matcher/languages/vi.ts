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
    ],
    rhetorical: ['^^(tại sao|vì sao)'],
    softOffers: ['^^nếu', 'nếu (bạn|) (muốn|cần)'],
    machineWaits: ['đang (chờ|đợi) (ci|build)'],
    questions: ['(bạn|anh|chị) (có|) muốn (tôi|mình|em) ... không$$'],
    requests: [
      'cho (tôi|mình|em) biết',
      '(vui lòng|hãy) (xác nhận|chọn|cung cấp|dán|gửi)',
      '^gửi (cho|) (tôi|mình|em)',
      '(chờ|đợi) (bạn|anh|chị) (xác nhận|trả lời|quyết định|duyệt)',
    ],
    answers: ['^^(vì|bởi vì|lý do)'],
    pointers: ['(nào|này)'],
    completions: ['(^|đã) (xong|hoàn thành|hoàn tất)'],
    provisos: ['(khi|nếu|nhưng)'],
    unfinished: ['(chưa|gần|sắp) (xong|hoàn thành|hoàn tất)'],
  }),
};
