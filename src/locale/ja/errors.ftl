# What is wrong with an input. `detail` is English, such as a parser's words, and only English shows it.
# The Japanese is model-translated.

# Places, and the errors of other programs.
untranslated = 別の版が英語だけで残した注記があります
unreadable = データの形式が正しくありません
wrong-syntax = JSONの書式が壊れています
wrong-value = 項目が足りないか、値の形式が正しくありません
system-error = { $kind ->
    [missing] ファイルが見つかりません
    [forbidden] アクセスが許可されていません
    [full] 空き容量がありません
    [data] データが壊れているか、途中で切れています
   *[other] 読み書きに失敗しました
}
within = { $place }: { $cause }
within-unnamed = { $cause }
place-file = { $file ->
    [pasted] 貼り付けた内容
   *[other] { $file }
}
place-file-line = { $file } { $line }行目
place-line = { $line }行目
place-game = { $file } { $game }戦目
place-hand = { $number }番目の局
place-seat = 席{ $seat }
place-quoted = 「{ $text }」
place-round = { $round }
place-counters = { $round } { $counters }本場

# Tiles and moves.
named-tile = { $tile }
named-meld = { $kind ->
    [Chi] { meld-chi }
    [Pon] { meld-pon }
    [OpenKan] { meld-open-kan }
    [AddedKan] { meld-added-kan }
   *[ClosedKan] { meld-closed-kan }
}
named-round = { $wind ->
    [East] 東
    [South] 南
    [West] 西
   *[North] 北
}{ $number }局
named-draw = { $reason ->
    [Exhaustive] { draw-exhaustive }
    [Nagashi] { draw-nagashi }
    [NineTerminals] { draw-nine-terminals }
    [FourWinds] { draw-four-winds }
    [FourRiichi] { draw-four-riichi }
    [FourKans] { draw-four-kans }
    [TripleRon] { draw-triple-ron }
   *[Penalty] { draw-penalty }
}
tiles-fifth-copy = 5枚目の{ $tile }があります
tiles-second-red = 2枚目の{ $tile }があります
tiles-too-many = 牌が14枚を超えています
tiles-not-held = 手牌に{ $tile }がありません
tiles-not-in-play = 三人麻雀では使わない{ $tile }があります
tiles-no-meld = { $tiles }は順子・刻子・槓子のどれでもありません
win-wrong-size = 和了形は副露を3枚と数えて14枚ですが、{ $count }枚あります
win-incomplete = 和了形ではありません
win-no-yaku = 役がありません
three-no-north-seat = 三人麻雀に北家はありません
three-no-seat = 三人麻雀に席{ $seat }はありません
four-no-norths = 北抜きは三人麻雀だけのルールです
board-out-of-turn = 席{ $seat }はこの時点で{ $deed }ができません
board-hidden = 席{ $seat }の手牌は伏せられています
three-no-chi = 三人麻雀ではチーできません
board-three-hands = 三人麻雀の各場は3局までです
board-deal = 配牌は13枚のはずです
deed-draw = ツモ
deed-discard = 打牌
deed-meld = その副露
deed-added-kan = 加槓
deed-north = 北抜き
deed-riichi = リーチ
deed-stick = リーチ棒の供託
board-empty-wall = 山がないのにツモっています
board-long-river = 打牌が多すぎます
board-fifth-meld = 5つ目の副露があります
board-no-pon = ポンしていない牌を加槓しています
board-north-of-four = 北抜きは三人麻雀だけのルールです
board-indicator = カンがないのにドラ表示牌が増えています

# A log that cannot be read.
mjai-not-an-object = mjaiのメッセージの形ではありません
mjai-too-deep = JSONの入れ子が深すぎます
mjai-missing = { $field }がありません
mjai-wrong = { $field }が正しくありません
mjai-field = { $key ->
    [type] メッセージの種類
    [actor] 行動した席
    [target] 相手の席
    [pai] 牌
    [consumed] 副露に使う牌
    [tehais] 配牌
    [dora_marker] ドラ表示牌
    [bakaze] 場風
    [kyoku] 局の番号
    [honba] 本場
    [kyotaku] 供託
    [oya] 親の席
    [scores] 点数
    [deltas] 点数の移動
    [names] 対局者名
   *[other] 必要な項目
}
log-three-players = この形式の三人麻雀は読めません。mjai・天鳳・雀魂の牌譜を使ってください
log-not-a-record = 牌譜ではありません。読めるのは通信記録と、mjai・天鳳・雀魂・東風荘・電脳麻将の牌譜です
log-packed = 牌譜ではなく{ $container }です。先に展開してください
log-not-text = 文字コードが{ $expected }ではありません。文字コードを選んで、もう一度追加してください
log-only-links = 対局へのリンクの一覧です。リンクそのものを貼り付けてください
log-no-moves = 結果だけで、打牌の記録がありません。東風荘では牌譜を残す設定で保存されます
log-text-before = 牌譜ではありません。先頭は{ $text }です
log-no-game = 1局も打たれていません
packed-zip = ZIPファイル
packed-zstd = zstdファイル
packed-xz = xzファイル
packed-bzip2 = bzip2ファイル
packed-7z = 7zファイル
packed-rar = RARファイル
packed-sqlite = SQLiteデータベース
log-file-too-large = ファイルの中身が{ $most } GiBを超えています
log-record-too-large = 牌譜が{ $most } MiBを超えています
log-transcript-line = 通信記録の行として読めません: { $cause }
log-transcript-later = 通信記録の形式は第{ $version }版で、読めるのは第{ $most }版までです
log-line-too-long = 1つの行か値が{ $limit } MiBを超えています
log-riichi-city = 麻雀一番街の牌譜ですが、この形式には対応していません
log-object-cut = ここのJSONは途中で切れています
log-no-events = 局の内容が一覧になっていません
log-no-deal-first = 配牌から始まっていません
log-round-wind = 場風が正しくありません
log-second-deal = 配牌が2回あります
log-not-tiles = { $text }は牌として読めません
log-not-a-tile = { $text }は牌ではありません
log-not-a-meld = { $text }は副露ではありません
log-link-cut = リンクが途中で切れています
log-link-not-text = リンク内の牌譜がUTF-8ではありません
log-not-json = JSONのはずの場所に{ $text }があります
log-damaged-start = 牌譜が壊れています。先頭は{ $text }です
log-object-open = ここのJSONは閉じられていません
log-too-many-events = 1試合の記録が{ $most }件を超えています
log-later-version = 形式は第{ $version }版で、読めるのは第{ $most }版までです
log-assumed-length = 対局の長さの記録が正しくありません
log-too-many-moves = 1局の手数が{ $most }を超えています
log-call-without-discard = 打牌がないのに鳴いています
log-melds-unheld = 席{ $seat }は{ $kind }を{ $copies }枚持たずに副露しています
three-no-round = 三人麻雀に{ $round }はありません
log-has-absent = 牌譜に{ $absent }
log-attribute-missing = 必要な属性がありません
log-attribute-seat = { $number }は席の番号ではありません
log-four-scores = 点数が4人分ありません
log-not-a-north = 抜けるのは北だけですが、{ $other }を抜いています
log-attribute-number = { $text }は整数ではありません
log-stray-text = 要素の外に{ $text }があります
log-game-in-game = 対局の途中で別の対局が始まっています
log-no-init = その前に配牌がありません
log-discard-without-tile = 打牌に牌がありません
log-seed = 局の情報が6つの数になっていません
log-riichi-step = リーチに段階{ $step }はありません
log-draw-kind = { $text }という流局はありません
log-no-heading = 「東1局 0本場(リーチ0)」のような見出しのはずの場所に{ $text }があります
log-no-player = [{ $text }]は対局者と風ではありません
log-not-moves = 打牌の記録のはずの場所に{ $text }があります
log-four-deals = 配牌が4人分ありません
log-winds = 対局者の風が局と合いません
log-no-dora = この局にドラがありません
log-not-a-move = 打牌や鳴きとして読めません
log-after-win = 和了の後も対局が続いています
log-no-payment = 対局者と点数のはずの場所に{ $text }があります
log-no-players = 持ち点と4人の対局者のはずの場所に{ $text }があります
log-no-deal-before = その前に配牌がありません
log-deal-size = 席{ $seat }の配牌が{ $count }枚です
log-special-mode = 雀魂の特殊モードには対応していません
log-not-a-seat = { $number }は席の番号ではありません
place-head = 対局情報
log-soul-no-moves = この雀魂の牌譜には打牌の記録がありません。本体のデータも保存してください
log-not-a = 「{ $text }」は{ $what }ではありません
item-tile = 牌
item-call = 鳴き
item-discard = 打牌やカン
item-hand = 1局の記録
item-list = 一覧
item-result = 局の結果
item-heading = 局・本場・供託
item-seats = 和了者・放銃者・責任払いの席
item-scores = { $count }人分の点数
item-payments = { $count }人分の点数移動
log-17-items = 1局の記録は17項目のはずです
log-no-indicator = ドラ表示牌がありません
log-no-order = ツモ・鳴き・打牌がどの手順にも合いません
log-draws-and-discards = ツモが{ $draws }回、打牌が{ $discards }回あります
log-tsumogiri-after-call = 席{ $seat }が鳴いた直後にツモ切りしています
log-win-lacks = 和了に点数移動か和了者がありません
count-four = 4
count-three = 3
log-heading = { $numbers }は局・本場・供託として読めません
log-no-game-type = ルールに対局の種類がありません
log-rule-hex = ルールの{ $text }は16進数ではありません
log-rule-number = ルールの{ $text }は数ではありません

# Archives and downloads.
archive-zstd = zstdのデータが壊れているか、途中で切れています
archive-zstd-window = zstdの窓が{ $size } MiBで、上限の{ $most } MiBを超えています。先に展開してください
archive-damaged = アーカイブが壊れているか、途中で切れています
archive-entries = アーカイブの項目が{ $most }個を超えています
archive-size = アーカイブを展開すると{ $most } GiBを超えます
archive-depth = アーカイブの入れ子が{ $most }段を超えています
archive-inner-zip = { $limit } MiBを超えるZIPは、単独のファイルとして追加してください
archive-split = 分割ZIPの一部です。先に1つに結合してください
archive-member-damaged = ファイルが壊れています
archive-password = パスワードが付いています。先に展開してください
archive-method = 対応していない方式で圧縮されています。先に展開してください
archive-headers = アーカイブ内のヘッダーが長すぎます
link-other-site = 開けるのは天鳳のリンクだけです。ほかの牌譜はファイルに保存してください
link-no-game = リンクに牌譜のIDがありません。天鳳の牌譜のリンクを使ってください
link-no-turn = 順番を待てません: { $error }
link-timeout = 時間内に応答がありません
link-status = サイトが状態コード{ $status }を返しました
link-other-page = サイトが牌譜の代わりに{ $page }を返しました。リンクを確かめてください
link-failed = 牌譜をダウンロードできません: { $why }
link-no-connection = サイトに接続できません
link-no-downloads = この版はダウンロードできません。牌譜をファイルに保存してください
link-on-site = このサイトはダウンロードを行いません

# What is odd in a log.
log-line-cut = { $line }行目が途中で切れています
log-hand-left-out = 1局を除外しました: { $error }
log-host-reports = サーバーからの報告: 「{ $text }」
log-unknown-type = 不明な種類{ $kind }のメッセージを除外しました
log-starts-midway = 牌譜が局の途中から始まるため、その局を除外しました
log-json-cut = JSONが途中で切れているため、完全な局だけを読みました
log-decision-unfit = { $line }行目の判断が対局と合いません
log-cut-off = 牌譜が終局の前で切れています
log-no-winner = 和了者の分からない和了を除外しました
log-unnamed-win = 和了者と放銃者の記載がない和了は、進行と点数移動から判断しました
log-seat-left-out = 指定された席を無視しました: { $cause }
log-final-scores = 最終点数が{ $count }人分ないため、無視しました
log-filler = 空か埋め草だけの手牌は、伏せられたものとして扱います
log-taken-as-draw = 結果{ $text }は流局として扱います
log-liable = 責任払いの点数が合わないため、無視しました
seat-unknown = 「{ $text }」はこの対局の席でも対局者でもありません
seat-not-of-three = 三人麻雀に席{ $text }はありません
log-unknown-rules = この対局の次のルールは考慮していません: { $rules }
rule-and = { $first }、{ $next }
rule-no-self-draw-loss = ツモ損なし
rule-no-dora = ドラなし
rule-two-winds = 場風2種
rule-renhou = 人和
rule-local-yaku = ローカル役
rule-three-indicators = ドラ表示牌3枚
rule-open-deals = 配牌公開
rule-special = 特殊モードのルール
rule-event = イベント固有のルール
rule-least-han = { $count }翻縛り
rule-sticks = リーチ棒{ $stick }点
rule-noten = ノーテン罰符{ $noten }
rule-counters = 1本場{ $points }点
rule-target = { $points }点返し
rule-start = { $points }点持ち
rule-end = { $points }点で終局
rule-uma = 2位以下のウマ{ $uma }
rule-reds = 赤ドラ{ $count }枚
rule-tenpai-yame = テンパイやめのみ
rule-one-yakuman = 役満の複合なし
rule-liability = 責任払いの拡張
rule-swap-calls = 喰い替えあり
rule-open-hands = 手牌公開
log-guessed-rules = 牌譜にルールの記載がないため、点数と進行に合うルールを推定して読みました

# What a log cannot have right.
fault-or-house-rule = { $fault }（ローカルルールでは認められる場合があります）
fault-listed = { $place }: 牌譜の誤り: { $hand }: { $message }
fault-pays = { $what }の点数移動が{ $logged }ですが、ルールでは{ $due }です
fault-a-draw = 流局
fault-cannot-end = この時点で{ $named }にはなりません
fault-shows = 席{ $seat }が見せた手牌は{ $shown }ですが、実際は{ $held }です
fault-false-tenpai = 席{ $seat }は{ $hand }でテンパイ扱いになっています
fault-false-noten = 席{ $seat }は{ $hand }でノーテン扱いになっています
fault-the-draw = { $reason }
fault-hand-due = 本来は{ $round } { $counters }本場で、親は席{ $dealer }です
fault-scores = 点数が{ $now }ですが、点数移動からは{ $due }になります
fault-sticks = 持ち越された供託が{ $now }本ですが、正しくは{ $due }本です
fault-after-result = 局の結果の後も対局が続いています
fault-sum = { $before }に{ $deltas }を加えても{ $scores }になりません
fault-second-result = この局にはすでに結果があります
fault-final-scores = 最終点数が{ $logged }ですが、点数移動からは{ $due }になります
fault-red-five = 赤なしの対局に赤5があります
fault-plain-five = 赤ありの対局に{ $count }枚目の赤でない{ $tile }があります
fault-not-held = 席{ $seat }が持っていない{ $tile }を使っています
fault-kan-dora = カンドラなしの対局で、カンによりドラ表示牌がめくられています
fault-unaccepted = 席{ $seat }のリーチが成立しないままです
fault-no-indicator = カンドラをめくらないまま対局が続いています
fault-after-abort = { $reason }の後も対局が続いています
fault-riichi-discard = リーチ中の席{ $seat }が{ $drawn }をツモって{ $tile }を切っています
fault-when-open = 鳴いた手で
fault-when-poor = 1000点未満で
fault-when-under-four = 残りツモ4回未満で
fault-when-under-three = 残りツモ3回未満で
fault-when-noten = ノーテンで
fault-riichi = 席{ $seat }が{ $why }リーチしています
fault-when-no-draws = 残りツモがないのに
fault-when-declaring = リーチ宣言の途中で
fault-when-undrawn = リーチ後にツモっていないのに
fault-north = 席{ $seat }が{ $why }北を抜いています
fault-meld-late = 席{ $seat }が残りツモがないのに{ $meld }をしています
fault-meld-in-riichi = 席{ $seat }がリーチ中に{ $meld }をしています
fault-meld-changes-wait = 席{ $seat }がリーチ中に、待ちの変わる{ $meld }をしています
fault-head-bump = 頭ハネのルールなのに、1枚の牌で2人が和了しています
fault-ura = 裏ドラ表示牌に{ $why }
fault-cannot-win = 席{ $seat }はこの時点で席{ $from }から和了できません
fault-wins-twice = 席{ $seat }が2回和了しています
fault-other-tile = 席{ $seat }の和了牌が{ $logged }ですが、その時の牌は{ $tile }です
fault-unbalanced = 点数移動{ $deltas }の収支が合いません
fault-no-win = 席{ $seat }が{ $held }で和了していますが、{ $why }
fault-the-win = 席{ $seat }の和了（{ $fu }符{ $han }翻）
fault-robs = 席{ $seat }が{ $meld }を槍槓しています
fault-wins-declaring = 席{ $seat }がリーチ宣言の途中で和了しています
fault-furiten = 席{ $seat }がフリテンでロンしています

# A game that cannot be reviewed.
study-hidden = この牌譜では席{ $seat }の手牌が伏せられています
study-impossible = { $cause }。その局の残りは除外しました
leaks-judge-unfit = 指定された順位点か重みは、{ $count }人打ちに合いません
leaks-judged-without = 指定された順位点か重みは{ $count }人打ちに合わないため、その対局はこの指定なしで評価しました

# A position that cannot be. `other` names a box of the app, or a flag of the terminal.
form-length = east か half
form-turn = 1から18の巡目
form-wind = 東・南・西・北のどれか
form-whose = 上家=牌、対面=牌、下家=牌のどれか
form-whose-of-three = 上家=牌か下家=牌
form-uncalled = 鳴かれていない牌
form-norths = 0から4、上家=枚数、下家=枚数のどれか
form-play-outs = 2から1000000の回数
form-exchanges = 0から4
form-scores = 東家から北家までの4人の点数（例: 25000,31000,19000,25000）
form-scores-of-three = 東家から西家までの3人の点数（例: 35000,41000,29000）
as-given = { $text }
named-who = { $who ->
    [self] { who-self }
    [left] { who-left }
    [across] { who-across }
   *[right] { who-right }
}
option-hand = 手牌
option-meld = 副露
option-closed-kan = 暗槓
option-north = 抜きドラ
option-indicator = ドラ表示牌
option-dora = ドラ
option-round = 場風
option-kyoku = 局
option-wind = 自風
option-honba = 本場
option-sticks = 供託
option-scores = 持ち点
option-turn = 巡目
option-draws = 残りツモ
option-wall = 残り山
option-river = 河
option-open = 他家の副露
option-riichi = リーチ
option-offer = 他家の打牌
option-seen = その他の見えている牌
option-length = 対局の長さ
option-rules = ルール
option-no-red = 赤なし
option-prizes = 順位点
option-goal = 目標
option-model = モデル
option-exchanges = 手替わりの回数
option-simulate = シミュレーション
option-seed = 乱数の種
option-goal-tiles = 枚数優先
option-goal-win = 和了率優先
option-goal-points = 点数優先
ask-no-hand = 123m406p789s11223z のように手牌を指定してください
ask-meld-size = 副露は3枚か4枚、カンは4枚ですが、{ $count }枚あります
ask-not-one-tile = 牌は1枚ですが、{ $count }枚あります
ask-form = 「{ $given }」は読めません。形式: { $form }
ask-needs = { $other }の指定が必要です
ask-excludes = { $other }と同時には使えません
ask-short-hand = 面子を省いた手牌では、{ $goal }の枚数計算だけができます
ask-not-in-rules = このルールにはありません
ask-not-of-score = { $option }はdiscardのオプションで、scoreでは使えません
ask-second-norths = { $who }の抜きドラが2回指定されています
ask-other-prizes = { $count }人打ちの順位点ではありません
ask-other-weights = この重みは{ $count }人打ち用ではありません
ask-rules = ルールの名前か設定が正しくありません
notation = { $place }文字目に{ $mistake }:「{ $excerpt }」
notation-stray = 読めない文字があります
notation-no-suit = 色（m・p・s・z）のない数字があります
notation-no-number = 前に数字のない色があります
notation-no-number-after = 後ろに数字のない色があります
notation-no-such-honour = 1zから7z以外の字牌があります
notation-red-without-five = 5のそばにない赤の印があります
notation-red-between-fives = どちらの5か分からない赤の印があります（赤5は0と書けます）
notation-mark-without-tile = 前に牌のない印があります
notation-not-a-meld = 順子・刻子・槓子のどれでもない副露があります
notation-open-or-closed = 明槓か暗槓か分からないカンがあります（前に「明槓」か「暗槓」と書けます）
notation-too-many = 15枚目の牌があります（全部で{ $count }枚）
setup-tiles = 手牌と見えている牌を合わせると、{ $cause }
setup-wrong-size = 手牌は副露を3枚と数えて13枚か14枚ですが、{ $count }枚あります
setup-red-five = 赤なしのルールですが、{ $tile }があります
setup-too-many-indicators = ドラ表示牌は5枚までですが、{ $count }枚あります
setup-too-many-draws = 残りツモは{ $most }回までです
setup-too-many-riichi = リーチの人数が、リーチできる他家の人数を超えています
setup-empty-riichi = リーチ者の河には1枚以上必要です
setup-long-river = { $who }の河が長すぎます
setup-second-river = { $who }の河が2回指定されています
setup-second-riichi = { $who }の河にリーチ宣言牌が2枚あります
setup-open-riichi = { $who }は鳴いているので、リーチできません
setup-too-many-melds = { $who }の副露が4つを超えています
setup-too-many-kans = カンが4つを超えています
setup-not-called = { $who }の河の{ $tile }に鳴かれた印がありますが、その副露がありません
setup-not-an-opponent = 上家・対面・下家のどれかを指定してください
setup-offer-to-full-hand = 他家の打牌に対する判断では、手牌は13枚です
setup-kyoku = 局は1から4です
setup-past-the-end = この長さの対局に、その局はありません
setup-wall = 山は69枚までです
setup-score = { $points }点という持ち点はありえません
setup-total = 点数と供託の合計が{ $total }点ですが、開始時の合計は{ $due }点です
setup-kyoku-of-three = 三人麻雀の局は1から3までです
setup-wall-of-three = 三人麻雀の残り山は最大54枚です
three-nobody-across = 三人麻雀に対面はいません。相手は上家と下家です
setup-not-a-north = 抜けるのは北だけです
setup-nothing-to-play = シミュレーションには14枚の手牌か、他家の打牌が必要です
setup-no-deal = 見えていない牌では、他家の手牌とこの長さの山を作れません
setup-seen-is-furiten = 見えている{ $tile }は自分の捨て牌でしかありえず、フリテンになります。自分の河に入力してください
setup-stopped = 解析は中止されました
claim-not-held = 手牌に和了牌の{ $tile }がありません
claim-open-riichi = 鳴いた手ではリーチできません
claim-no-kan = 嶺上開花にはカンが必要です
claim-no-kan-or-north = 嶺上開花にはカンか北抜きが必要です
claim-too-many-ura = 裏ドラ表示牌がドラ表示牌より多くなっています
claim-incomplete = { $hand }は{ $tile }では和了形になりません
claim-no-yaku = 和了形ですが役がありません
ask-other-model = { $model ->
    [solo] 一人麻雀
   *[table] 対局
}のモデルでのみ使えます

# The rooms of Mahjong Soul. A log's reader knows the names of most in Japanese and Chinese.
soul-mode = { $ja }
soul-friendly = 友人戦
soul-tournament = 大会戦
soul-room = { $room } { $players ->
    [three] 三人
   *[four] 四人
}{ $wind ->
    [East] 東
    [South] 南
   *[none] {""}
}

# The app's requests and files.
request-language = その言語には対応していません
request-parameters = 要求の指定が足りないか、正しくありません
request-value = この値は使えません
request-method = この方法での要求は受け付けません
request-stopped = 処理は中止されました
request-large-zip = 16 GiBを超えています
request-large-log = 64 MiBを超えています。これを超えられるのはZIPだけです
request-large = 64 KiBを超えています
request-route = その宛先はありません
request-not-a-move = その手は選べません
store-no-game = その対局はありません
store-damaged = { $file }が壊れています: { $cause }
store-later = { $file }: 第{ $version }版の形式には、より新しいoshihikiが必要です
store-full = 書き出せる上限まで対局が保存されています。一部を削除するか、別のフォルダを使ってください
store-unreadable = { $file }を読めません: { $error }
store-unwritable = { $file }に書き込めません: { $error }
store-empty = 中身が空です
store-no-version = 形式の版がありません
store-format = このアプリの形式ではありません
store-missing = ファイルがありません
store-changed = 保存したときと内容が違います
request-seat = { $why }
request-no-other-move = 「{ $at }」には、最善手と比べて打ち進める手がありません
request-no-games = 「{ $player }」の検討できる対局は保存されていません
and-then = { $first }。{ $next }
request-play-outs = アプリでのシミュレーションは{ $most }回までです
play-length = 対局の長さは一局・東風・半荘のどれかです
play-move = { $number }手目: { $cause }
play-illegal = ルール上できない手です
play-another = ここでは別の対局が進行中です。それを終えてから、書き出したファイルをもう一度追加してください
stale-problem = その問題はもう出題されていません。別のタブで進んだ可能性があります。
stale-move = 対局は別のタブなどで先に進んでいます。
stale-in-play = 別のタブなどですでに対局中です。
store-set-aside = { $error }。{ $file }として残してあります
upload-encoding = その文字コードには対応していません
upload-links = 一度に指定できるリンクは{ $most }個までです
upload-rest = 残りは読み込んでいません
upload-no-log = 牌譜がありません
upload-more-errors = ほかに{ $count }件のエラー
upload-no-game = 対局が含まれていません
web-host = このサーバー宛ての要求ではありません
web-origin = ほかのサイトからの要求は受け付けません
web-token = oshihikiが表示した、トークン付きのアドレスを開いてください
web-failed = 処理に失敗しました
web-cannot-keep = 受け取ったファイルを{ $folder }に置けません: { $error }
web-stalled = 送信が止まっています
web-busy = { $most }件の処理が進行中です。どれかが終わってから、もう一度試してください
