# Translated from the English by a language model.

list-and = { $others } và { $last }
side = Người chơi { $number }
count-turn = { $count } lượt
count-round = { $count } vòng
count-action = { $count } hành động
count-stack = { $count } tầng
count-stage = { $count } bậc
count-strike = { $count } đòn
count-level = { $count } cấp
count-rule = { $count } quy tắc
count-encounter = { $count } trận chạm trán
count-error = { $count } lỗi
count-warning = { $count } cảnh báo
language-name = Tiếng Việt
