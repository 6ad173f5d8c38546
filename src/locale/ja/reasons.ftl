# Why one move beats another. `this` is the move that a reason speaks for, and `that` the other. The Japanese is model-translated.

# The moves, as a sentence names them.
subject-discard = 打{ $tile }
subject-call = { $meld }（打{ $tile }）
subject-abort = 九種九牌
subject-riichi = { $tile }切りリーチ
subject-dama = { $tile }切りダマ
subject-north = 北抜き
subject-pass = スルー
subject-win = 和了
sentence = { $text }。
drawback = 一方、{ $text }

threat-riichi = { $who }の{ $role ->
    [dealer] 親リーチ
   *[other] リーチ
}
threat-melds = { $who }{ $role ->
    [dealer] （親）
   *[other] {""}
}の{ $count }副露
threat-dama = { $who }{ $role ->
    [dealer] （親）
   *[other] {""}
}のダマテン
reason-in-riichi = { $threat }を受けています
side-left = 上家
side-across = 対面
side-right = 下家
cover-genbutsu = 現物
cover-just-passed = 手変わり前に通った牌
cover-honour = 残り{ $count }枚の字牌
cover-no-run = 順子にならない残り{ $count }枚の牌
cover-suji = 筋
cover-wall = { $tile }のカベでノーチャンス
cover-their-suit = 染め手の色
cover-one-chance = { $tile }のワンチャンス
cover-half-suji = 片筋
cover-terminal = 無筋の端牌
cover-no-suji = 無筋
cover-middle = 両無筋
reason-safety = { $threat }に対して{ $ours }は{ $safe }、{ $theirs }は{ $risk }です
reason-safety-of-pass = { $that }で出る{ $theirs }は、{ $threat }に対して{ $risk }です
reason-safety-of-north = 抜いた北でもロンされます。{ $threat }に対して北は{ $risk }、{ $ours }は{ $safe }です
reason-risk = { $theirs }は、{ $threat }に対して{ $risk }です
reason-safe-tile = { $this }なら{ $tile }（残り{ $count }枚）を安全牌として残せます
stake-ready = 残り{ $count }枚・ドラ{ $dora }のテンパイ
stake-far = ドラ{ $dora }の{ $shanten }
reason-worth-it = { $hand }なら、ここは押す価値があります
reason-not-worth-it = { $hand }では見合わず、オリるのが得です

shape-run = { $tiles }の順子
shape-triplet = { $tiles }の刻子
shape-two-sided = { $tiles }の両面
shape-pair = { $tiles }の対子
shape-closed = { $tiles }の嵌張
shape-edge = { $tiles }の辺張
wait-two-sided = { $tiles }の両面待ち（{ $live }）
wait-pair = { $tiles }のシャンポン待ち（{ $live }）
wait-closed = 嵌{ $tiles }待ち（{ $live }）
wait-edge = 辺{ $tiles }待ち（{ $live }）
wait-single = { $tiles }単騎（{ $live }）
wait-many = { $tiles }待ち（{ $live }）
wait-live = 残り{ $count }枚
wait-live-but = { $tiles }は役なしで、残り{ $count }枚
triplet-yaku = { $yaku }の刻子
pays-on = { $tiles }で{ $points }点
pays-on-with = { $tiles }で{ $points }点（{ $yaku }）
payout-ron = ロンなら{ $list }
payout-some-ron = { $tiles }はロン役がなく、ロンなら{ $list }
payout-no-yaku = ロン役がなく、ツモなら{ $list }
payout-furiten = フリテンで、ツモなら{ $list }
payout-none = 和了れる牌が残っておらず0点
reaches-place = { $tiles }の和了で{ $best }
reaches-places = { $tiles }の和了で最高{ $best }・最低{ $least }
reaches-and-plays-on = { $text }（続行の場合あり）
role-guest-wind = 孤立したオタ風（残り{ $count }枚）
role-yakuhai = 孤立した役牌（残り{ $count }枚）
role-north = 抜けばドラになる牌
role-no-run = 順子にならない孤立牌（残り{ $count }枚）
role-overlapped = { $tile }と受けが重なる端牌
role-terminal = 孤立した端牌
role-outer = 孤立した2・8牌
role-inner = 両面を作れる中張牌
role-lone-inner = 孤立した中張牌
role-part = { $block }の一部
reason-shanten = { $this }は{ $ours }、{ $that }は{ $theirs }です
reason-breaks = { $that }は{ $block }を崩して{ $theirs }になりますが、{ $this }なら{ $ours }です
reason-ready = { $that }はノーテンですが、{ $this }なら{ $ours }でテンパイし、{ $pays }です
reason-waits = { $this }は{ $ours }、{ $that }は{ $theirs }です
reason-furiten = { $that }はフリテンで、ロンできません
reason-ready-for-draw = 残りツモ{ $count }回なので、テンパイ料が効きます
reason-useful = { $this }は{ $more }も受けられ、受け入れが{ $ours }枚対{ $theirs }枚です
reason-useful-keeping = { $this }は{ $block }を残して{ $more }も受けられ、受け入れが{ $ours }枚対{ $theirs }枚です
reason-step-back = { $this }はシャンテンを戻して受け入れを{ $ours }枚に広げます（{ $that }は{ $theirs }枚）
reason-good-draws = 良形テンパイになる牌は{ $this }が{ $ours }枚、{ $that }が{ $theirs }枚です
reason-upgrades = 手変わりは{ $this }が{ $ours }枚、{ $that }が{ $theirs }枚です
reason-spare = { $ours }は{ $spare }、{ $theirs }は{ $needed }です
reason-seven-pairs-wait = 七対子の待ちには、他家が使いやすい{ $ours }より{ $tile }（残り{ $count }枚）が向いています
reason-no-progress = { $that }をしても{ $shanten }のままで、手が進みません

reason-dora = { $this }はドラが{ $ours }枚、{ $that }は{ $theirs }枚です
reason-north = 北を抜けば打牌の前に1枚補充でき、ドラは{ $ours }枚です（{ $that }は{ $theirs }枚）
reason-north-thrown = 北を抜けば1枚補充できてドラは{ $ours }枚ですが、切ると補充はなく{ $theirs }枚です
reason-riichi-later = 北を抜いてもテンパイのままなので、補充の後でもリーチできます
reason-ends-ippatsu = 北が通れば{ $threat }の一発が消えます
reason-takes-dora = ドラの{ $tile }を受けられるのは{ $this }だけです
reason-yaku-ready = { $this }には{ $yaku }が付きますが、{ $that }には付きません
reason-yaku-kept = { $this }は{ $yaku }（{ $ours }）が残りますが、{ $that }では消えます
reason-yaku-nearer = { $yaku }まで、{ $this }は{ $ours }、{ $that }は{ $theirs }です
reason-melds-yaku = { $this }で{ $yaku }が確定し、この後は自由に鳴けます
reason-no-yaku = { $that }では鳴いた手に役が見えません
reason-closed = { $this }なら門前のままで、リーチが打てます
reason-riichi = { $wait }の{ $this }は、裏ドラを除いて{ $ours }です。{ $that }は{ $theirs }です
reason-dama = { $wait }の{ $this }は警戒されず、{ $ours }あります。{ $that }は、裏ドラを除いて{ $theirs }です
reason-dama-improving = { $wait }の{ $this }は手変わりでき、{ $count }枚で待ちが広がります。{ $that }は、裏ドラを除いて{ $theirs }です
reason-dama-plain = { $wait }の{ $this }はリーチ棒も出さず、オリることもできます。{ $that }は、裏ドラを除いて{ $theirs }です
reason-pays = { $this }は{ $ours }、{ $that }は{ $theirs }です
reason-reaches = オーラスで、{ $this }なら{ $ours }です
reason-reaches-alike = オーラスで、どちらも{ $ours }です
reason-reaches-further = オーラスで、{ $this }なら{ $ours }、{ $that }なら{ $theirs }です
reason-safe-wait = { $this }の待ちの{ $tiles }は{ $threat }の現物で、出和了りが期待できます
reason-can-fold = リーチすると{ $threat }に対してオリられません
reason-kan = カンすればツモが1回増え、ドラも増えます
reason-redeal = 九種九牌で流せば、{ $shanten }の手を配り直せます
reason-no-kan = カンは他家のドラも増やします

standing-last = オーラスで
standing-next-to-last = ラス前で
standing-early = 残り{ $count }局で
standing-first = { $when }{ $ahead }点差のトップなので、点数よりトップを守ることが大事です
standing-between = { $when }{ $place }、上と{ $behind }点差・下と{ $ahead }点差なので、点数より着順が大事です
standing-bottom = { $when }{ $behind }点差のラス目なので、点数よりラス回避が大事です

reason-danger = 放銃率は{ $this }が{ $ours }、{ $that }が{ $theirs }です
reason-loss = 放銃時の失点は{ $this }が約{ $ours }点、{ $that }が約{ $theirs }点です
reason-win = 和了率は{ $this }が{ $ours }、{ $that }が{ $theirs }です
reason-mean-win = 平均打点は{ $this }が{ $ours }点、{ $that }が{ $theirs }点です
reason-tenpai = テンパイ率は{ $this }が{ $ours }、{ $that }が{ $theirs }です
reason-takes-win = 見逃すより和了るほうが得です
reason-judgement = 決め手になる一つの理由はなく、ネットワークの総合判断です
reason-searched = 決め手になる一つの理由はなく、ツモをすべて数えた結果です
reason-level = 両者はほぼ互角です
reason-rule-of-thumb = { $this }は経験則による選択です
reason-not-weighed = このプレイヤーは{ $that }を検討しません
reason-repeated = { $at }と同じ選択なので、そちらでのみ評価します
