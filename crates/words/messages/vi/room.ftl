# Translated from the English by a language model.

room-cannot-open-the-room = không mở được phòng: { $cause }
room-this-machine-is-on-no = máy này không ở trong mạng nào; hãy cho địa chỉ bằng `--bind`
room-cannot-reach-the-room-check = không kết nối được tới phòng: { $cause }; hãy kiểm tra mã phòng và máy chủ
room-on-turn-the-host-battle = ở lượt { $turn }, trận đấu của máy chủ khác với máy này nên không thể tiếp tục
room-that-is-not-this-room = đó không phải mã của phòng này
room-you-must-update-tiltyard-you = bạn cần cập nhật tiltyard: bạn dùng { $ours }, còn máy chủ dùng { $theirs }
room-the-host-must-update-tiltyard = máy chủ cần cập nhật tiltyard: bạn dùng { $ours }, còn máy chủ dùng { $theirs }
room-your-game-differs-from-the = trò chơi của bạn khác với máy chủ; bạn cần cập nhật các tệp theo máy chủ
room-the-host-refuses-your-team = máy chủ từ chối đội của bạn: { $why }
room-the-room-is-full-watch = phòng đã đủ người; `--watch` cho phép vào xem nếu còn chỗ
room-the-room-code-is = Mã phòng là { $code }
room-joins-with = { $name } vào phòng với đội { $team }.
room-is-watching = { $name } vào xem.
room-a-guest-was-turned-away = Một khách bị từ chối: { $why }
room-has-lost-the-connection-the = { $name } bị mất kết nối. Đồng hồ tạm dừng.
room-is-back = { $name } đã quay lại.
room-has-left = { $name } đã rời phòng.
room-battle-of-at-most-has = Trận { $battle }, tối đa { $best_of } trận; { $first } cầm phe thứ nhất.
room-is-out-of-time-and = { $name } hết giờ và bỏ lượt.
room-wins-battle-in = { $winner } thắng trận { $battle } sau { $turns }.
room-battle-is-stopped-as-a = Trận { $battle } bị dừng và tính hoà sau { $turns }.
room-battle-is-a-draw-after = Trận { $battle } hoà sau { $turns }.
room-has-gone-so-the-match = { $name } đã rời đi, nên loạt đấu bị bỏ dở.
room-wins-the-match-to = { $winner } thắng chung cuộc { $won }–{ $lost }.
room-the-match-is-a-draw = Loạt đấu kết thúc hoà.
