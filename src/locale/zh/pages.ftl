# What the pages of a review and of leaks say. The Chinese is model-translated.

title-review = { $name } · oshihiki 复盘
title-leaks = { $name } · oshihiki 弱点分析
reviewed-by = { $policy ->
    [full] 座位{ $seat }，由 oshihiki 复盘
   *[other] 座位{ $seat }，由 oshihiki 的 { $policy } 打手复盘
}
review-unfinished = 牌谱在终局前就中断了，所以这不是最终顺位。
no-such-step = 这场对局中没有{ $id }，现显示最接近的一局的开头。
total-agreed = 一致率（{ $agreed }/{ $decisions }）
total-grades = 大恶手 / 恶手 / 小失误
total-cost = 损失
total-rating = 评分
total-games = 对局数

players = { $count ->
    [3] 三人麻将
   *[other] 四人麻将
}
name-you = 你
name-bot = 电脑{ $number }
name-seat = 座位{ $seat }

step-turn = { $hand } 第{ $turn }巡
step-deal = { $hand }：配牌
step-end = { $hand }：结果
step-move = { $hand } 第{ $number }步
step-news = { $name }：{ $what }
moved-discard = 打{ $tile }
moved-tsumogiri = 摸切{ $tile }
moved-riichi = 立直，打{ $tile }
moved-north = 拔北
drew = 摸到
discards = { $who }打出
makes-kan = { $who }开杠
sets-aside = { $who }拔出
waits-on = { $name }：听
ending-tsumo = { $name }：自摸{ $tile }
ending-ron = { $name }：荣和{ $tile }，{ $loser }放铳
ending-counters = { $count }本场：和牌多得{ $points }点
ending-sticks = 立直棒×{ $count }：{ $points }点归和牌者
ending-cut-short = 牌谱到此中断。
left-sticks = 含桌上剩下的立直棒{ $points }点

table-label = 牌桌
table-wall = 余{ $count }
table-counters = { $count }本场
table-sticks = 立直棒×{ $count }
table-indicators = 宝牌指示牌
table-ura = 里宝牌指示牌

action-discard = 打
action-dama = 默听
action-riichi = 立直
action-chi = 吃
action-pon = 碰
action-open-kan = 大明杠
action-added-kan = 加杠
action-closed-kan = 暗杠
action-north = 拔北
action-win = 和牌
action-nine-terminals = 九种九牌
action-pass = 跳过
played = 实战
best = 最佳
played-best = 实战即最佳
next-best = 次佳
as-it-stands = 当前手牌
more-figures = 更多
instead-of = 而不是
fold = 弃和
shape-tenpai = 听牌；未见的和牌张：{ $count }
shape-far = { $shanten }向听；进张：{ $count }
column-before = 局前
column-riichi = 立直
column-paid = 收支
hint-move = 打法
hint-cost = 与最佳打法相比的损失
hint-points = 本局的期望收支
hint-shanten = 离听牌还差几张
hint-useful = 能让手牌前进的未见牌张数
hint-tenpai = 达到听牌的概率
hint-win = 本局和牌的概率
hint-mean-win = 这些和牌的平均打点
hint-fold = 这样打之后，这手牌不值得继续做
hint-danger = 按放铳风险给手牌着色
hint-reveal = 显示他家手牌，并圈出我们手中他们所听的牌
hint-every-move = 逐步查看每位玩家的动作
switch-every-move = 每一步
switch-danger = 危险度
switch-reveal = 全部手牌

go-previous = 上一步
go-next = 下一步
go-previous-mistake = 上一个恶手
go-next-mistake = 下一个恶手
copy-link = 复制链接
copy-command = 复制命令
copied = 已复制
timeline = 各局与决策
scores = 点数
after-hand = { $hand }之后
none-found = 没有找到。
review-keys = ← → 前后一步     P N 恶手     { "[" } { "]" } 前后一局     H 全部手牌     D 危险度
review-key-moves = { "     " }M 每一步
review-legend = 每次决策只根据这个座位当时能看到的信息评判。牌河中，变暗的牌是摸切，变淡的牌已被鸣走。宝牌带有金色。

leaks-about = 按 oshihiki 的判断，分都丢在了哪里
leaks-where = 按类别
leaks-when = 按巡目和顺位
leaks-trend = 变化趋势
leak-moves = { $name }（{ $count }）
leaks-how-to-read = 刻度线表示凤凰桌的水平。展开一行可查看实例。
leaks-open-rows = 展开一行可查看实例。
back-to-report = 返回报告
case-source = { $file } 第{ $game }场 座位{ $seat }
