# The table, and the moves made at it. The Japanese is model-translated.

list-and = { $items }、{ $last }
list-comma = 、
between-sentences = {""}

wind-east = 東
wind-south = 南
wind-west = 西
wind-north = 北
who-self = 自分
who-left = 上家
who-across = 対面
who-right = 下家
place-1 = 1位
place-2 = 2位
place-3 = 3位
place-4 = 4位
round = { $wind }{ $number }局
round-with-honba = { $round } { $honba }本場
seat-name = { $name }（席{ $seat }）

honour-1 = 東
honour-2 = 南
honour-3 = 西
honour-4 = 北
honour-5 = 白
honour-6 = 發
honour-7 = 中
red-five = 赤{ $tile }

shanten-complete = 和了形
shanten-tenpai = テンパイ
shanten = { $count }シャンテン

meld-chi = { $tiles }チー
meld-pon = { $tiles }ポン
meld-open-kan = { $tiles }大明槓
meld-added-kan = { $tiles }加槓
meld-closed-kan = { $tiles }暗槓
move-discard = 打{ $tile }
move-then = { $name } 打{ $tile }
move-riichi = リーチ
move-dama = ダマ
move-north = 北抜き
move-win = 和了
move-nine-terminals = 九種九牌
move-pass = スルー
move-stand = このまま
move-folding = { $name }（オリ）
row-stance = { $tile } { $stance }

draw-exhaustive = 流局
draw-nagashi = 流し満貫
draw-nine-terminals = 九種九牌
draw-four-winds = 四風連打
draw-four-riichi = 四家立直
draw-four-kans = 四開槓
draw-triple-ron = 三家和
draw-penalty = チョンボ
draw-unknown = 流局
draw-declared = { $draw }（{ $name }）
draw-tenpai = { $draw } テンパイ: { $names }
wins-by-tsumo = { $name }のツモ和了（{ $tile }）
wins-by-ron = { $name }が{ $loser }からロン（{ $tile }）
