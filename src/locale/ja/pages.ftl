# What the pages of a review and of leaks say. The Japanese is model-translated.

title-review = { $name } · oshihiki 牌譜検討
title-leaks = { $name } · oshihiki 弱点分析
reviewed-by = { $policy ->
    [full] 席{ $seat }、oshihikiによる検討
   *[other] 席{ $seat }、oshihikiの{ $policy }による検討
}
review-unfinished = 牌譜が対局の途中で終わっているため、最終順位ではありません。
no-such-step = この対局に{ $id }はありません。近い局の最初を表示しています。
total-agreed = 一致率({ $agreed }/{ $decisions })
total-grades = 大悪手/悪手/疑問手
total-cost = 損失
total-rating = レーティング
total-games = 対局数

players = { $count ->
    [3] 三人麻雀
   *[other] 四人麻雀
}
name-you = あなた
name-bot = ボット{ $number }
name-seat = 席{ $seat }

step-turn = { $hand } { $turn }巡目
step-deal = { $hand } 配牌
step-end = { $hand } 結果
step-move = { $hand } { $number }手目
step-news = { $name }:{ $what }
moved-discard = 打{ $tile }
moved-tsumogiri = { $tile }をツモ切り
moved-riichi = リーチ、打{ $tile }
moved-north = 北抜き
drew = ツモ
discards = { $who }の打牌
makes-kan = { $who }のカン
sets-aside = { $who }の北抜き
waits-on = { $name }の待ち
ending-tsumo = { $name }のツモ和了({ $tile })
ending-ron = { $name }が{ $loser }からロン({ $tile })
ending-counters = { $count }本場:和了に{ $points }点加算
ending-sticks = 供託{ $count }本:和了者に{ $points }点
ending-cut-short = 牌譜はここで終わっています。
left-sticks = 残った供託{ $points }点を含む

table-label = 卓
table-wall = 残り{ $count }枚
table-counters = { $count }本場
table-sticks = 供託{ $count }本
table-indicators = ドラ表示牌
table-ura = 裏ドラ表示牌

action-discard = 打
action-dama = ダマ
action-riichi = リーチ
action-chi = チー
action-pon = ポン
action-open-kan = 大明槓
action-added-kan = 加槓
action-closed-kan = 暗槓
action-north = 抜く
action-win = 和了
action-nine-terminals = 九種九牌
action-pass = スルー
played = 実戦
best = 最善
played-best = 実戦・最善
next-best = 次善
as-it-stands = 現在の手牌
more-figures = 切替
instead-of = 最善は
fold = オリ
shape-tenpai = 聴牌、待ち{ $count }枚
shape-far = { $shanten }向聴、受け入れ{ $count }枚
column-before = 開始時
column-riichi = リーチ棒
column-paid = 収支
hint-move = 選択肢
hint-cost = 最善手との差
hint-points = この局の収支期待値
hint-shanten = 聴牌までの手数
hint-useful = 手が進む牌の残り枚数
hint-tenpai = 聴牌する確率
hint-win = 和了する確率
hint-mean-win = 和了時の平均打点
hint-fold = この後はベタオリ
hint-danger = 手牌を放銃率で色分け
hint-reveal = 他家の手牌を開き、当たり牌を囲む
hint-every-move = 全員の打牌を一手ずつ進める
switch-every-move = 全員の手
switch-danger = 危険度
switch-reveal = 手牌公開

go-previous = 戻る
go-next = 進む
go-previous-mistake = 前のミス
go-next-mistake = 次のミス
copy-link = リンクをコピー
copy-command = コマンドをコピー
copied = コピーしました
timeline = 局と判断の一覧
scores = 点数推移
after-hand = { $hand }終了時
none-found = ありません。
review-keys = ← → 一手     P N ミス     { "[" } { "]" } 局     H 手牌公開     D 危険度
review-key-moves = { "     " }M 全員の手
review-legend = 各判断は、この席から見えた情報だけで評価しています。河の暗い牌はツモ切り、薄い牌は鳴かれた牌です。ドラは金色です。

leaks-about = oshihikiから見た失点の内訳
leaks-where = 種類別
leaks-when = 巡目別・順位別
leaks-trend = 推移
leak-moves = { $name }({ $count }回)
leaks-how-to-read = 縦線は鳳凰卓の値です。行を開くと実例が出ます。
leaks-open-rows = 行を開くと実例が出ます。
back-to-report = レポートに戻る
case-source = { $file }、第{ $game }戦、席{ $seat }
