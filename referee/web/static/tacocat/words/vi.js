export default {
  check: "Kiểm tra bàn",
  "check.open": "Bắt đầu",
  "check.why": "Không bắt buộc. Trong nửa phút, tôi sẽ biết mình phân xử bàn này tốt đến đâu.",
  "check.no_camera": "Cần có camera để kiểm tra.",
  "check.latest": "Lần kiểm tra trước: {score}",
  "check.how":
    "Hãy ngồi như khi chơi, mỗi người cầm vài lá, và dọn trống giữa bàn. Trong nửa phút, tôi sẽ báo ai làm gì vào lúc nào, nhờ vậy tôi biết đáp án. Mỗi vòng:",
  "check.how.in_game":
    "Ván chơi tạm dừng nửa phút. Hãy để chồng bài sang một bên. Tôi sẽ báo ai làm gì vào lúc nào, nhờ vậy tôi biết đáp án. Mỗi vòng:",
  "check.how.flip": "Một người lật một lá khi nghe tiếng trầm. Lá nào cũng được.",
  "check.how.others": "Những người còn lại đập khi nghe tiếng cao.",
  "check.how.last": "Người vừa lật đập sau cùng, khi nghe tiếng cao nhất.",
  "check.how.stay": "Rút tay về và để nguyên bài.",
  "check.will_keep": "Lần kiểm tra được lưu cùng các bản ghi, chỉ trên máy tính này.",
  "check.begin": "Bắt đầu kiểm tra",
  "check.cue.ready": "Chuẩn bị",
  "check.cue.flip": "Lật một lá",
  "check.cue.slap": "Đập!",
  "check.cue.hands_off": "Rút tay",
  "check.cue.done": "Đang tính…",
  "check.all_but": "Tất cả trừ {name}",
  "check.next": "Tiếp theo {name} lật",
  "check.then": "Rồi những người khác đập, {name} đập sau cùng",
  "check.wait": "{name} chờ",
  "check.score": "Tôi đúng {right} trên {counted}.",
  "check.nothing": "Không có lượt nào tính được.",
  "check.all_well": "Không cần thay đổi gì.",
  "check.take_back": "Hãy lấy bài về.",
  "check.kept": "Lần kiểm tra này nằm trong Bản ghi.",
  "check.not_kept": "Lần kiểm tra này không được ghi lại.",
  "check.again": "Kiểm tra lại",
  "check.swap": "Đổi chỗ hai người",
  "check.flip": "Ai lật",
  "check.race": "Ai đập sau cùng",
  "check.mark.right": "✓ đúng",
  "check.mark.wrong": "✗ tôi nói là {name}",
  "check.mark.missed": "✗ bỏ sót",
  "check.mark.not_followed": "lệch hiệu lệnh",
  "check.mark.not_filmed": "không có hình",
  "check.flip.unsure": "không rõ ai",
  "check.race.unsure": "để cả bàn quyết",
  "recording.check": "một lần kiểm tra bàn",
  "refusal.no_camera": "Hãy chọn một camera hoạt động trước.",
  "finding.not_filmed":
    "Camera không gửi hình trong {measured} trên {needed} vòng. Hãy kiểm tra dây rồi thử lại.",
  "finding.not_followed":
    "{measured} trên {needed} lượt không theo đúng hiệu lệnh nên không được tính. Hãy thử lại và chờ từng hiệu lệnh.",
  "finding.pile_box": "Bài không rơi vào khung chồng bài. Hãy kéo khung đến chồng bài.",
  "finding.swapped":
    "Tôi nhầm {player} với {other} trong {measured} trên {needed} lượt. Chỗ của hai người bị đảo.",
  "finding.given_to":
    "Tôi tính {measured} trên {needed} lượt của {player} cho {other}. Hãy kéo hai tên về đúng phía tay từng người, hoặc ngồi xa nhau hơn.",
  "finding.no_hands":
    "Tôi bỏ sót {measured} trên {needed} bàn tay. Hãy đặt camera cao hơn, nhìn xuống, sao cho thấy cẳng tay của mọi người.",
  "finding.unseen":
    "Tôi không thấy tay của {player} trong {measured} trên {needed} pha đập. Hãy kéo tên về đúng phía tay người đó và đừng để gì che khuất.",
  "finding.unnamed":
    "Tôi không biết ai lật {measured} trên {needed} lá. Hãy kéo từng tên về đúng phía tay người đó, hoặc ngồi xa nhau hơn.",
  "finding.missed_flips":
    "Tôi bỏ sót {measured} trên {needed} lần lật. Hãy đặt camera cao hơn, nhìn xuống, và lật bài vào trong khung.",
  "finding.extra_flips":
    "Tôi thấy thừa {measured} lần lật so với hiệu lệnh. Hãy cố định camera để không rung khi đập, và để các lá khác ngoài khung.",
  "finding.busy":
    "Máy tính không theo kịp và đã bỏ qua {measured} trên {needed} khung hình. Hãy đóng các chương trình khác và cắm sạc.",
  "finding.no_thuds":
    "Tôi không nghe tiếng đập trong {measured} trên {needed} pha, nên các bạn sẽ phải tự quyết nhiều pha sát nút hơn. Hãy đưa micrô lại gần và tắt khử tiếng ồn.",
  "finding.no_microphone":
    "Không có micrô thì tôi không nghe tiếng đập, nên các bạn sẽ phải tự quyết nhiều pha sát nút hơn.",
  "finding.unexplained":
    "Những gì tôi đo được không giải thích các lỗi này. Hãy thử lại xem lỗi có lặp lại không.",

  distrust: "Các bạn liên tục sửa tôi về {calls}, nên tôi chỉ gợi ý cho đến khi đúng trở lại.",
  "suggested.overruled": "thua pha này",
  "suggested.overruled_win": "thắng ván này",
  "calls.race": "các pha đập",
  "calls.peek": "lỗi nhìn trộm",
  "calls.wrong_word": "lỗi hô sai từ",
  "calls.no_word": "lỗi lật mà không hô",
  "calls.missed_turn": "lỗi bỏ lỡ lượt",
  "calls.flinch": "lỗi nhấp tay",
  "calls.false_slap": "lỗi đập nhầm",
  "calls.out_of_turn": "lỗi lật sai lượt",
  "cause.seat": "Lần nào cũng là {names}: hãy kiểm tra chỗ đó trong “Đổi người chơi”.",
  "cause.seats": "Lần nào cũng giữa {names}: chỗ của hai người có thể bị đảo hoặc quá sát nhau.",
  "cause.voice": "Lần nào tôi cũng nghe nhầm {names}: hãy đưa micrô lại gần hơn.",
  "cause.noise": "Phòng quá ồn: hãy vặn nhỏ nhạc hoặc đưa micrô lại gần hơn.",
  "cause.cards": "Tôi không đọc được bài: hãy đưa camera lại gần hoặc thêm ánh sáng.",
  "cause.close": "Các pha đó rất sát nút: thêm ánh sáng và dùng camera nhanh hơn sẽ giúp ích.",
  "cause.gestures": "Tôi bỏ sót động tác: hãy để camera thấy tay của mọi người.",
  "cause.unknown": "Tôi không rõ vì sao.",
};
