# The table, and the moves made at it. The Chinese is model-translated.

list-and = { $items }和{ $last }
list-comma = 、
between-sentences = {""}

wind-east = 东
wind-south = 南
wind-west = 西
wind-north = 北
who-self = 自家
who-left = 上家
who-across = 对家
who-right = 下家
place-1 = 一位
place-2 = 二位
place-3 = 三位
place-4 = 四位
round = { $wind }{ $number }局
round-with-honba = { $round } { $honba }本场
seat-name = { $name }（座位{ $seat }）

honour-1 = 东
honour-2 = 南
honour-3 = 西
honour-4 = 北
honour-5 = 白
honour-6 = 发
honour-7 = 中
red-five = 赤{ $tile }

shanten-complete = 和牌形
shanten-tenpai = 听牌
shanten = { $count }向听

meld-chi = 吃{ $tiles }
meld-pon = 碰{ $tiles }
meld-open-kan = 大明杠{ $tiles }
meld-added-kan = 加杠{ $tiles }
meld-closed-kan = 暗杠{ $tiles }
move-discard = 打{ $tile }
move-then = { $name }，打{ $tile }
move-riichi = 立直
move-dama = 默听
move-north = 拔北
move-win = 和牌
move-nine-terminals = 九种九牌
move-pass = 跳过
move-stand = 维持现状
move-folding = { $name }（弃和）
row-stance = { $tile } { $stance }

draw-exhaustive = 荒牌流局
draw-nagashi = 流局满贯
draw-nine-terminals = 九种九牌
draw-four-winds = 四风连打
draw-four-riichi = 四家立直
draw-four-kans = 四杠散了
draw-triple-ron = 三家和了
draw-penalty = 犯规处罚
draw-unknown = 流局
draw-declared = { $draw }，由{ $name }宣告
draw-tenpai = { $draw }；听牌：{ $names }
wins-by-tsumo = { $name }自摸{ $tile }
wins-by-ron = { $name }荣和{ $tile }，{ $loser }放铳
