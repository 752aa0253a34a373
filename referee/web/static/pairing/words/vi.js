export default {
  "pairing.title": "Dùng điện thoại",
  "pairing.is_open": "mạng đang mở",
  "pairing.purpose": "Điện thoại tiếp theo sẽ là",
  "pairing.in_a_game":
    "Trong ván, điện thoại mới có thể theo dõi và trả lời câu hỏi của trọng tài. Muốn dùng làm camera hay micrô, hãy chọn ở phần chuẩn bị.",
  "pairing.use.either": "Camera bàn, hoặc lá bài của người gợi ý trong Taboo",
  "pairing.use.table": "Camera bàn và micrô",
  "pairing.use.room": "Camera phòng, để xem động tác",
  "pairing.use.microphone": "Micrô",
  "pairing.use.speaker": "Lá bài và micrô của người gợi ý",
  "pairing.use.watcher": "Camera, cho điệu bộ hoặc bài in",
  "pairing.use.screen": "Chỉ làm màn hình",
  "pairing.use_of": "{name} dùng để làm gì",
  "pairing.opening": "Đang mở mạng trong nhà…",
  "pairing.closed": "Mạng trong nhà đã đóng. Không điện thoại nào kết nối được với trọng tài.",
  "pairing.open": "Mở mạng",
  "pairing.close": "Đóng mạng",
  "pairing.scan":
    "Cho điện thoại vào cùng Wi-Fi với máy tính này, hướng camera vào mã rồi chạm vào đường dẫn.",
  "pairing.warning":
    "Điện thoại sẽ cảnh báo kết nối không riêng tư, vì nó chưa biết máy tính này. Kết nối được mã hóa và không ra khỏi nhà bạn.",
  "pairing.warning.iPhone":
    "Chạm “Hiển thị chi tiết”, rồi “truy cập trang web này”, rồi “Truy cập trang web”.",
  "pairing.warning.Android": "Chạm “Nâng cao”, rồi “Tiếp tục truy cập {address}”.",
  "pairing.allow":
    "Nếu điện thoại hỏi quyền dùng camera hay micrô, hãy cho phép. Hình và tiếng chỉ gửi đến máy tính này.",
  "pairing.help": "Điện thoại không kết nối được",
  "pairing.help.wifi":
    "Cả hai phải ở trong Wi-Fi chính. Dữ liệu di động, mạng cho khách hoặc VPN sẽ ngăn chúng thấy nhau.",
  "pairing.help.firewall.windows":
    "Nếu Windows hỏi có cho Python dùng mạng không, hãy cho phép. Trong thuộc tính Wi-Fi, chọn “Mạng riêng”.",
  "pairing.help.firewall.mac":
    "Nếu máy Mac hỏi có cho Python nhận kết nối không, hãy cho phép. Có thể đổi trong Cài đặt hệ thống, Mạng, Tường lửa, Tùy chọn.",
  "pairing.help.firewall.linux": "Nếu máy tính này có tường lửa, hãy mở cổng TCP {port}.",
  "pairing.help.browser":
    "Nếu cảnh báo không cho đi tiếp, hãy mở đường dẫn bằng Safari hoặc Chrome, đừng mở trong ứng dụng quét mã.",
  "pairing.help.networks": "Máy tính này ở trong nhiều mạng. Hãy thử mạng khác:",
  "pairing.paired": "Điện thoại đã ghép",
  "pairing.connected": "Đang kết nối",
  "pairing.away": "Chưa kết nối",
  "pairing.withdraw": "Gỡ",
  "pairing.camera": "{name}: camera",
  "pairing.microphone": "{name}: micrô",
  "pairing.all": "Mọi điện thoại",
  "pairing.now.either":
    "Đã ghép {name}. Nó sẽ là camera bàn trong Taco Cat, và lá bài của người gợi ý trong Taboo.",
  "pairing.now.table": "{name} giờ là camera bàn. Hãy cho phép dùng camera trên điện thoại.",
  "pairing.now.room": "{name} giờ là camera phòng. Hãy cho phép dùng camera trên điện thoại.",
  "pairing.now.watcher": "{name} giờ là camera. Hãy cho phép dùng camera trên điện thoại.",
  "pairing.now.speaker":
    "{name} giờ là lá bài và micrô của người gợi ý. Hãy cho phép dùng micrô trên điện thoại.",
  "pairing.place.table":
    "Đặt điện thoại trên cao, cách mặt bàn khoảng 45 cm và lệch khỏi chồng bài không quá 45 cm, giữa hai người chơi. Camera sau nhìn xuống chồng bài.",
  "pairing.place.room":
    "Dựng điện thoại cách bàn vài bước, nơi thấy được mặt, ngực và tay của người chơi.",
  "pairing.place.watcher": "Dựng điện thoại hướng về chỗ ngồi của người gợi ý.",
  "pairing.place.speaker":
    "Đưa điện thoại cho người gợi ý, và chuyền đi sau mỗi lượt. Để máy tính ở giữa để nghe các câu đoán.",
  "pairing.prop": "Cách kê điện thoại",
  "pairing.prop.shelf":
    "Tốt nhất, vì không bị rung khi đập bài: gác điện thoại lên khăn cuộn ở mép kệ cạnh bàn, chặn đuôi máy bằng một túi gạo.",
  "pairing.prop.box":
    "Dựng hộp ngũ cốc có lon đồ hộp bên trong lên vài cuốn sách, gác điện thoại lên khăn cuộn ở trên và giữ đuôi máy bằng dây thun.",
  "pairing.prop.mug":
    "Cắm nghiêng điện thoại vào cốc rộng đựng nửa cốc gạo, đặt trên hai cái nồi úp.",
  "pairing.withdrawn":
    "Điện thoại này đã bị gỡ. Để dùng lại, hãy quét mã trên máy tính của trọng tài.",
  "pairing.lost":
    "Không liên lạc được với trọng tài. Trang này sẽ tự kết nối lại. Nếu không, hãy kiểm tra Wi-Fi hoặc quét lại mã.",
  "camera.address": "Camera có địa chỉ mạng",
  "camera.address.how":
    "Nhập địa chỉ video của camera mạng, hoặc địa chỉ mà ứng dụng camera IP hiển thị. Điện thoại không cần ứng dụng: hãy bấm “Dùng điện thoại”.",
  "refusal.unpaired": "Điện thoại này đã bị gỡ. Hãy quét lại mã.",
  "refusal.no_network":
    "Máy tính này chưa vào mạng nào trong nhà. Hãy vào Wi-Fi hoặc điểm phát của điện thoại, rồi bấm “Mở mạng”.",
  "refusal.port_taken":
    "Một chương trình khác đang dùng cổng của trọng tài. Hãy đóng chương trình đó rồi thử lại.",
  "refusal.network_refused":
    "Máy tính không cho trọng tài mở mạng trong nhà. Hãy kiểm tra Wi-Fi, tường lửa và chỗ trống trên ổ đĩa.",
  "refusal.no_such_phone": "Điện thoại đó đã được gỡ rồi.",
  "refusal.pairing_unsaved":
    "Đã xong nhưng không lưu được, nên chỉ có hiệu lực đến khi trọng tài dừng. Hãy kiểm tra chỗ trống trên ổ đĩa.",
};
