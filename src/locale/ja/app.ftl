# What the web app says. The Japanese is model-translated.

tab-discard = 何切る
tab-games = 牌譜検討
tab-leaks = 弱点
tab-practice = 練習
tab-play = 対局
tabs = メニュー
language = 言語
theme = ライト/ダーク切替
working = 計算中…
retry = 再試行
cancel = 取り消す
close = 閉じる
stop = 中止
site-tenhou = 天鳳
site-soul = 雀魂
offline = oshihikiから応答がありません。起動しているか確認してください。

field-hand = 手牌
field-meld = 副露
field-closed-kan = 暗槓
field-dora = ドラ
field-indicator = ドラ表示牌
field-seen = その他の見えている牌
field-river = { $who }の河
field-open = { $who }の副露
field-offer = 鳴ける牌
field-offerer = 捨てた人
field-rules = ルール
field-own-norths = 抜き北
field-norths = { $who }の抜き北
field-round = 場風
field-kyoku = 局
field-wind = 自風
field-turn = 巡目
field-wall = 残り枚数
field-honba = 本場
field-sticks = 供託
field-scores = { $count ->
    [3] 点数(東家から西家の順)
   *[other] 点数(東家から北家の順)
}
field-prizes = 順位点
field-length = 対局形式
length-half = 半荘戦
length-east = 東風戦
more-table = 副露・河・リーチ・鳴き判断
more-scores = 点数状況
palette = 入力先:{ $field }
remove-tile = { $tile }を取り除く
mark-riichi = リーチ宣言牌
mark-tsumogiri = ツモ切り
mark-aside = 抜いた北
undo = 元に戻す
clear = クリア
example = 例題
position-empty = 牌をクリックするか、{ $count ->
    [3] 119m406p789s11223z
   *[other] 123m406p789s11223z
}のように入力してください。mは萬子、pは筒子、sは索子、zは字牌、0は赤5です。
walk-discard = 牌をクリックすると、切って次に進みます。
walk-riichi = リーチ宣言牌をクリックしてください。
walk-end = もうツモはありません。
walk-draw = 次のツモをここか牌の一覧から選んでください:
simulate = シミュレーション
chart-title = 同じ手牌での巡目別の和了率
places-title = 着順の確率
play-out = シミュレーションで検証
open-position = この局面を編集

drop-here = 牌譜・フォルダ・アーカイブをここにドロップ
drop-formats = 天鳳・雀魂・mjai形式に対応。牌譜はこの端末に保存されます。
choose-files = ファイルを選ぶ
choose-folder = フォルダを選ぶ
paste-hint = 天鳳のリンクや牌譜を貼り付けることもできます
add = 追加
encoding = 文字コード
upload-stopped = 中止しました。最後まで読み込んだファイルは残ります。
reading-files = ファイルを読み込み中({ $done }/{ $total })、ここまで{ $games }戦
added-games = { $count ->
    [0] 追加した牌譜はありません。
   *[other] { $count }戦を追加しました。
}
replaced-games = { $count }戦をより完全な牌譜に置き換えました。
known-games = { $count }戦は追加済みです。
restored-practice = 練習の記録を復元しました。
restored-play = 対局中のゲームを復元しました。
restored-me = 自分の名前を復元しました。
cut-off = 途中まで
has-faults = 牌譜に誤りがあります: { $first }
damaged-hint = 同じ牌譜をもう一度追加すると直ります。削除もできます。
your-games = 保存した牌譜
search-games = 名前・卓・日付・ファイル名で検索
filter-players = 人数
filter-place = 自分の順位
filter-room = 卓
filter-all = すべて
filter-mine = 自分の対局
games-found = { $total }戦中{ $count }戦。検討するプレイヤーを選んでください。
added-on = { $date }に追加
room-bots = ボット戦
own-place = 自分:{ $place }
i-am = 自分の名前
choose-name = 名前を選ぶ
another-name = 別の名前を追加
forget-name = { $name }を自分の名前から外す
this-is-me = これは自分
switch-player = 検討するプレイヤー
no-games = 牌譜はまだありません。
show-more = もっと見る
export = すべて書き出す
delete = 削除
confirm-delete = { $name }を削除しますか?
choose-player = プレイヤーを選択
search-players = 名前で検索
more-players = ほかに{ $count }人います。検索で探せます。
player-games = { $count }戦
reviewing-games = 検討中({ $done }/{ $total }戦)

practice-source = 問題
practice-fresh = 新しい問題(四人)
practice-fresh-three = 新しい問題(三人)
practice-own = 自分のミス
practice-kind = 種類
topic-any = すべて
topic-efficiency = 牌効率
topic-defence = 押し引き
topic-riichi = リーチ判断
topic-call = 鳴き判断
topic-north = 北抜き
practice-right = 正解
practice-wrong = 不正解
practice-streak = 連続正解
practice-waiting = 復習待ち
practice-ask = どうしますか?
practice-again = 前回間違えた問題です。
practice-was-right = 正解です。
practice-was-wrong = 不正解です。後でもう一度出題します。
practice-next = 次の問題
practice-none = この種類のミスは残っていません。「牌譜検討」で牌譜を追加し、自分の名前を選ぶと問題が増えます。
practice-origin = 実戦の局面を見る

pick-discard = 切る牌を選んでください。
tile-means-dama = リーチを押さずに牌を選ぶとダマになります。

play-title = ボットと対局
play-about = 対局は一手ごとに保存されます。終局後に検討できます。
play-new = { $count ->
    [3] 三人麻雀を始める
   *[other] 四人麻雀を始める
}
play-hints = ヒント
play-your-move = あなたの番です。
play-go-on = 次へ
play-review = この対局を検討
play-over = 対局終了です。
play-leave = 対局をやめる
confirm-leave = この対局をやめますか?
