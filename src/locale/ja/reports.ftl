# What `discard`, `review` and `leaks` say. The Japanese is model-translated.

# Columns.
column-move = 選択
column-discard = 打牌
column-cost = 損失
column-placement = 順位点
column-points = 局収支
column-shanten = 向聴
column-useful = 受け入れ
column-upgrades = 手変わり
column-tenpai = 聴牌率
column-good-wait = 良形率
column-win = 和了率
column-mean-win = 平均打点
column-deal-in = 放銃率
column-loss = 放銃点
column-useful-tiles = 有効牌
column-waits = 待ち
column-place = 順位
column-player = プレイヤー
column-seat = 席
column-score = 点数
column-tsumo = ツモ
column-off = { $who }から
column-behind-first = 1番手との差

# The position.
setting = { $round }場 { $seat }家 { $dora }
setting-with-hand = { $round } { $seat }家 { $dora }
setting-dealer = { $round }場 { $seat }家（親） { $dora }
setting-dora = ドラ{ $tiles }
setting-no-dora = ドラなし
setting-draws = { $setting } 残りツモ{ $count }回
setting-scores = 点数 { $scores } 供託{ $sticks }本 順位点 { $prizes }
setting-offer = { $who }の打牌 { $tile }
setting-offer-aside = { $who }の北抜き
setting-norths = { $dora } 抜きドラ{ $count }枚
mark-no-yaku = （役なし）
mark-no-ron = （ロン役なし）
mark-furiten = （フリテン）
after-discard = 打{ $tile }
if-you-play-on = 和了らない場合:
aim-points = 局収支の最大化
aim-win = 和了率の最大化
note-table = { $players }人打ちでの{ $aim }です。局収支は和了率×平均打点から、ほかの結果での失点を引いたものです。
note-placement = { $players }人打ちでの着順の最適化です。順位点は終局時の期待値です。
note-judged = ~ は推定値で、探索していません。
note-dealer = 親の和了は、トップにならなければ連荘になります。
note-solo = 一人麻雀での{ $aim }です（手変わり{ $count }回）。局収支は和了率×平均打点です。
note-budget = 手変わり{ $count }回の探索は上限を超えます。
note-narrowed = ~ は有力な手順に絞った探索で、低めに出ます。
note-not-searched = - は未探索です。シャンテン戻しには手変わりが必要です。
note-short = 足りない{ $count }面子は完成済みとみなし、枚数だけを数えます。確率と点数には手牌すべてと{ $place ->
    [terminal] {" "}--meld{" "}
   *[app] 副露
}が必要です。
note-total = 点数と供託の合計が{ $due }ではなく{ $total }です。

# The advice.
advice-tsumo = 和了形です。ツモで{ $value }です
advice-ron = ロンです
advice-no-yaku = 和了形ですが役がなく、まだ和了れません
advice-riichi = { $tile }を切ってリーチです
advice-dama = { $tile }を切ってダマにします
advice-discard = { $tile }を切ります
advice-fold = { $tile }を切ってベタオリします
advice-call = { $meld }して{ $tile }を切ります
advice-kan = { $meld }します
advice-north = 北を抜きます
advice-abort = 九種九牌で流します
advice-pass = スルーします
advice-standing-ready = この手は{ $shanten }で、和了牌は残り{ $count }枚です
advice-no-claim = { $tile }は鳴けないので、スルーです
advice-best-in-riichi = この手はリーチが最善です
advice-best-dama = この手はダマが最善です
advice-standing = この手は{ $shanten }で、受け入れは{ $count }枚です
advice-tied = { $advice }（{ $others }も同等）
advice-hopeless = 残りのツモで和了れる手順は見つかりませんでした
advice-wins = 和了率は{ $win }、平均打点は{ $points }点です
advice-beats = { $other }との差は{ $margin }です
advice-edges = { $other }との差は{ $margin }で、誤差の範囲です
margin-points = { $points }点
margin-placement = { $placement } pt
margin-chance = { $chance }ポイント
margin-hair = ごくわずか
needs-title = その着順で終局する条件（積み棒と供託を除く）
needs-none = 不可
needs-nothing = トップ目なので、和了ればトップのままです。
simulated-title = 同じ山と手牌で各{ $count }回シミュレーション（95%区間）
simulated-held = シミュレーションでも{ $first }が{ $other }より有意に上です
simulated-reversed = シミュレーションでは{ $other }が{ $first }より有意に上です
simulated-unsure = { $first }と{ $other }の差は誤差の範囲です

# A review.
grade-forced = 選択なし
grade-unknown = 牌譜に選択なし
grade-agreed = 一致
grade-differs = 不一致
grade-repeated = 同じ選択
grade-close = 僅差
grade-judgement = 判断の分かれる手
grade-slip = 疑問手
grade-mistake = 悪手
grade-blunder = 大悪手
grade-with-cost = { $grade } 損失{ $cost }
grade-with-doubt = { $grade } 差は{ $cost }
label-loses-points = { $label }（この局の収支でも{ $points }点の損）
label-gains-points = { $label }（この局の収支では{ $points }点の得）
about-placement = ptは終局時の順位点の期待値で、±はその誤差の幅です。
opinion-held = 判定どおりです。{ $count }回のシミュレーションで、{ $played }は{ $gap }の損でした。
opinion-reversed = 判定は覆りました。{ $count }回のシミュレーションで、{ $played }は{ $gap }の得でした。
opinion-unsure = { $count }回のシミュレーションでは決まりません。{ $played }は{ $gap }の{ $side ->
    [ahead] 得
   *[behind] 損
}でした。
review-opinions = シミュレーション: 判定どおり { $held }、逆転 { $reversed }、未決 { $unsure }
review-progress = 手
review-danger = { $name }（放銃率{ $chance }）
review-best = 、最善は{ $name }: { $label }
review-played = 実戦は{ $name }: { $label }。
review-unknown = 牌譜からは選択が分かりません。
review-remark = プレイヤーのメモ: { $text }
review-title = { $name }（席{ $seat }）を{ $policy ->
    [full] oshihiki
   *[other] { $policy }
}が検討
review-prizes = 順位点: { $prizes }
review-agreement = 一致率: { $decisions }回中{ $agreed }回（{ $share }）
review-counts = 大悪手 { $blunders }、悪手 { $mistakes }、疑問手 { $slips }、判断の分かれる手 { $judgements }
review-given-up = 疑問手以上の損失の合計: { $cost }
review-hands = 局ごと: { $hands }
review-hand-cost = { $hand }の損失: { $cost }
review-rating = レーティング: { $rating }
about-rating = レーティングは、1回の選択あたりの損失がこれ以上だった鳳凰卓の対局の割合（%）です。
review-cut-off = 牌譜は対局の途中で終わっています。
review-unpriced = 損失を算出できない不一致: { $count }
review-worst = 損失の大きい選択

# Leaks.
leak-efficiency = 牌効率
leak-push = 押し
leak-fold = オリ
leak-riichi = リーチ判断
leak-call = 鳴き・和了判断
direction-slower = 速度のロス
direction-cheaper = 打点のロス
direction-no-safe-tile = 安全度のロス
direction-pushed-far = 2シャンテン以上からの押しすぎ
direction-pushed-near = テンパイ・1シャンテンからの押しすぎ
direction-folded-early = オリすぎ
direction-folded-badly = ベタオリの牌選び
direction-missed-riichi = ダマにしすぎ
direction-needless-riichi = リーチしすぎ
direction-wrong-wait = 待ち選び
direction-missed-call = 鳴かなすぎ
direction-needless-call = 鳴きすぎ
direction-wrong-call = 鳴き方
direction-missed-kan = カンしなさすぎ
direction-needless-kan = カンしすぎ
direction-missed-north = 北を抜かなすぎ
direction-needless-north = 北を抜きすぎ
direction-passed-win = 和了の見逃し
direction-won-too-soon = 見逃すべき和了
direction-missed-abort = 九種九牌の続行
direction-needless-abort = 九種九牌で流しすぎ
unit-placement = pt
unit-points = 点
leaks-title = { $name }: { $players ->
    [3] 三人麻雀
   *[4] {""}
}{ $games }戦 { $decisions }回の選択 一致率{ $share }
leaks-total = 疑問手以上の1戦あたりの損失: { $cost } { $unit }
headline-exceeds = { $kind }の損失は1戦あたり{ $cost } ±{ $margin } { $unit }で、天鳳の鳳凰卓の{ $baseline }を上回ります。差が最も大きいのは「{ $direction }」です。
headline-more = 損失は1戦あたり{ $cost } ±{ $margin } { $unit }で、天鳳の鳳凰卓の{ $baseline }を上回ります。どの種類が原因かはまだ分かりません。
headline-less = 損失は1戦あたり{ $cost } ±{ $margin } { $unit }で、天鳳の鳳凰卓の{ $baseline }を下回ります。目立つ弱点はありません。
headline-level = 目立つ弱点はありません。損失は1戦あたり{ $cost } ±{ $margin } { $unit }で、天鳳の鳳凰卓は{ $baseline }です。
headline-too-few = 対局数が少なく、まだ判断できません。損失は1戦あたり{ $cost } ±{ $margin } { $unit }で、天鳳の鳳凰卓は{ $baseline }です。
headline-too-few-for-more = 対局数が少なく、これ以上は判断できません。
headline-largest = 最大の弱点は{ $kind }の「{ $direction }」で、1戦あたり{ $cost } { $unit }です。
leaks-copies = 重複した牌譜{ $count }件をまとめ、各対局を1回だけ数えています。
leaks-cut-off = { $count }戦は牌譜が途中で終わっており、そこまでを数えています。
leaks-apart = 三人麻雀の{ $count }戦は別に集計しており、この数値には含みません。
leaks-details = 牌譜についての注意: { $count }件
leaks-faulty = { $count }件の牌譜に誤りがあり、その数値は正しくない可能性があります。
leaks-kind = 種類
leaks-count = 回数
leaks-serious = 疑問手以上
leaks-per-game = { $unit }/戦
leaks-share = 割合
leaks-baseline = 鳳凰卓
leaks-cases = 実例: { $name }
leaks-more-cases = 弱点ごとの実例は、--kind { $key } のようにキーを指定すると表示されます。
leaks-key = キー
leaks-rates = 100回の選択あたりの損失（{ $unit }）
leaks-decisions = 選択数
leaks-all = 合計
leaks-turns-0 = 1-6巡目
leaks-turns-1 = 7-12巡目
leaks-turns-2 = 13巡目以降
leaks-while = { $place }のとき
leaks-games = { $first }-{ $last }戦目
leaks-game = { $first }戦目
leaks-progress = 戦
