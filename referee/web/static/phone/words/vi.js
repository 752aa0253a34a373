export default {
  "sending.camera.on": "Camera đang bật",
  "sending.camera.off": "Camera chưa gửi hình",
  "sending.microphone.on": "Micrô đang bật",
  "sending.microphone.off": "Micrô chưa gửi tiếng",
  "sending.fps": "Đang gửi {n} hình mỗi giây",
  "sending.reconnecting": "Đang tìm trọng tài…",
  "sending.to_front": "Dùng camera trước",
  "sending.to_back": "Dùng camera sau",
  "sending.tap": "Chạm để tiếp tục",
  "sending.retry": "Thử lại",
  "sending.the.camera": "camera",
  "sending.the.microphone": "micrô",
  "sending.the.both": "camera và micrô",
  "sending.fault.waiting": "Đang bật {device}. Nếu điện thoại hỏi, hãy chọn Cho phép.",
  "sending.fault.forbidden": "Trang này chưa được phép dùng {device}.",
  "sending.fault.missing":
    "Điện thoại này không tìm thấy {device}. Hãy chọn thiết bị khác trên máy tính.",
  "sending.fault.busy":
    "Có ứng dụng khác đang dùng {device}. Hãy kết thúc cuộc gọi và đóng các ứng dụng khác.",
  "sending.fault.failed":
    "Điện thoại không bật được {device}. Hãy đóng các ứng dụng khác. Máy vẫn đang thử lại.",
  "sending.allow":
    "Chạm vào biểu tượng cạnh địa chỉ trang, mở Cài đặt trang web hoặc Quyền, rồi chọn Cho phép. Nếu vẫn chưa được, hãy tải lại trang.",
  "sending.tip.placing":
    "Hãy kê điện thoại cho chắc và xem lại hình. Sau đó khóa xoay màn hình và cắm sạc.",
  "sending.tip.playing": "Hãy để yên điện thoại và giữ trang này mở.",
  "sending.tip.slow":
    "Số hình này hơi ít cho những lượt sát nút. Hãy bật thêm đèn, tắt tiết kiệm pin, hoặc lại gần Wi-Fi hơn.",
  "sending.tip.sleep":
    "Chạm vào hình một lần để màn hình luôn sáng. Nếu dòng này vẫn còn, hãy tắt tự động khóa của điện thoại.",
};
