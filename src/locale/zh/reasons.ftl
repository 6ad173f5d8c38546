# Why one move beats another. `this` is the move that a reason speaks for, and `that` the other. The Chinese is model-translated.

# The moves, as a sentence names them.
subject-discard = 打{ $tile }
subject-call = { $meld }（打{ $tile }）
subject-abort = 宣告流局
subject-riichi = 打{ $tile }立直
subject-dama = 打{ $tile }默听
subject-north = 拔北
subject-pass = 跳过
subject-win = 和牌
sentence = { $text }。
drawback = 不过，{ $text }

threat-riichi = { $side }{ $role ->
    [dealer] （庄家）
   *[other] {""}
}的立直
threat-melds = { $side }{ $role ->
    [dealer] （庄家）
   *[other] {""}
}的{ $count }副露
threat-dama = { $side }{ $role ->
    [dealer] （庄家）
   *[other] {""}
}可能的默听
reason-in-riichi = 你正面对{ $threat }
side-left = 上家
side-across = 对家
side-right = 下家
cover-genbutsu = 现物
cover-just-passed = 刚刚通过、暂时安全的牌
cover-honour = 还有{ $count }张未见的字牌
cover-no-run = 无法组成顺子、还有{ $count }张未见的牌
cover-suji = 筋牌
cover-wall = 壁外的牌（{ $tile }已见四张）
cover-their-suit = 与其副露同花色的牌
cover-one-chance = 薄壁外的牌（{ $tile }只剩一张未见）
cover-half-suji = 半筋
cover-terminal = 无筋的老头牌
cover-no-suji = 无筋牌
cover-middle = 两边都无筋的中张
reason-safety = 对于{ $threat }，{ $ours }是{ $safe }，而{ $theirs }是{ $risk }
reason-safety-of-pass = { $that }要冒风险：对于{ $threat }，{ $theirs }是{ $risk }
reason-safety-of-north = 拔出的北也可能被荣和：对于{ $threat }，它是{ $risk }，而{ $ours }是{ $safe }
reason-risk = 对于{ $threat }，{ $theirs }是{ $risk }
reason-safe-tile = { $this }能留下{ $tile }（{ $count }张未见）作为之后的安全牌
stake-ready = 还剩{ $count }张可和、{ $dora ->
    [0] 没有宝牌
   *[other] 有{ $dora }张宝牌
}的听牌
stake-far = { $dora ->
    [0] 没有宝牌
   *[other] 有{ $dora }张宝牌
}的{ $shanten }手牌
reason-worth-it = { $hand }在这里值得冒险
reason-not-worth-it = { $hand }在这里不值得冒险

shape-run = 顺子{ $tiles }
shape-triplet = { $tiles }刻子
shape-two-sided = 两面搭子{ $tiles }
shape-pair = { $tiles }对子
shape-closed = 嵌张搭子{ $tiles }
shape-edge = 边张搭子{ $tiles }
wait-two-sided = 两面{ $tiles }（{ $live }）
wait-pair = 双碰{ $tiles }（{ $live }）
wait-closed = 嵌张{ $tiles }（{ $live }）
wait-edge = 边张{ $tiles }（{ $live }）
wait-single = 单骑{ $tiles }（{ $live }）
wait-many = { $tiles }（{ $live }）
wait-live = 剩{ $count }张
wait-live-but = 剩{ $count }张，{ $tiles }无役
triplet-yaku = { $yaku }的刻子
pays-on = { $tiles }得{ $points }点
pays-on-with = { $tiles }得{ $points }点（{ $yaku }）
payout-ron = 荣和{ $list }
payout-some-ron = 荣和{ $list }，{ $tiles }无役不能荣和
payout-no-yaku = 自摸{ $list }，无役不能荣和
payout-furiten = 因振听只能自摸，{ $list }
payout-none = 已无牌可和，得不到点数
reaches-place = 和{ $tiles }是{ $best }
reaches-places = 和{ $tiles }最好是{ $best }（最差{ $least }）
reaches-and-plays-on = { $text }（对局可能继续）
role-guest-wind = 孤张客风（{ $count }张未见）
role-yakuhai = 孤张役牌（{ $count }张未见）
role-north = 拔出后就算宝牌的牌
role-no-run = 无法组成顺子的孤张老头牌（{ $count }张未见）
role-overlapped = 顺子进张已被{ $tile }覆盖的孤张老头牌
role-terminal = 孤张老头牌
role-outer = 孤张的2或8
role-inner = 能靠成两面的中张
role-lone-inner = 孤立的中张
role-part = { $block }的一部分
reason-shanten = { $this }后是{ $ours }，{ $that }后是{ $theirs }
reason-breaks = { $that }会拆掉{ $block }，成为{ $theirs }，而{ $this }后是{ $ours }
reason-ready = 与{ $that }不同，{ $this }后就是听牌：听{ $ours }，{ $pays }
reason-waits = { $this }后听{ $ours }，{ $that }后听{ $theirs }
reason-furiten = { $that }后会振听，无法荣和
reason-ready-for-draw = 只剩{ $count }次摸牌，保持听牌能在流局时收到罚符
reason-useful = { $this }后有{ $ours }张进张，另一种打法是{ $theirs }张，多了{ $more }
reason-useful-keeping = { $this }保留了{ $block }，有{ $ours }张进张，另一种打法是{ $theirs }张（多了{ $more }）
reason-step-back = { $this }虽然退向，但有{ $ours }张进张，而{ $that }后是{ $theirs }张
reason-good-draws = { $this }后有{ $ours }张进张能听好型，{ $that }后是{ $theirs }张
reason-upgrades = { $this }后有{ $ours }张改良，另一种打法是{ $theirs }张
reason-spare = { $ours }是{ $spare }，而{ $theirs }是{ $needed }
reason-seven-pairs-wait = 做七对子时，听{ $tile }（{ $count }张未见）比听他家用得上的{ $ours }更好
reason-no-progress = { $that }并不能进向：两种选择都是{ $shanten }

reason-dora = { $this }能留下{ $ours }张宝牌，另一种打法是{ $theirs }张
reason-north = { $this }能在舍牌之前先补摸一张，宝牌为{ $ours }张，另一种打法是{ $theirs }张
reason-north-thrown = { $this }能补摸一张，宝牌为{ $ours }张；打掉则不能补牌，宝牌为{ $theirs }张
reason-riichi-later = 手牌仍是听牌，补牌后还可以立直
reason-ends-ippatsu = 只要这张北通过，就能破掉{ $threat }的一发
reason-takes-dora = { $this }后还用得上宝牌{ $tile }，{ $that }则不能
reason-yaku-ready = { $this }后是{ $yaku }听牌，{ $that }则放弃了这个役
reason-yaku-kept = { $this }保留了做成{ $yaku }的可能（该役{ $ours }），{ $that }则放弃了这个役
reason-yaku-nearer = { $this }后离{ $yaku }更近：该役{ $ours }，另一种打法是{ $theirs }
reason-melds-yaku = { $this }确定了{ $yaku }，之后可以放心鸣牌
reason-no-yaku = { $that }后成为副露手，却看不到役
reason-closed = { $this }能保持门清，也就保留了立直
reason-riichi = 听{ $wait }，{ $this }时{ $ours }（不计里宝牌）；{ $that }时{ $theirs }
reason-dama = 听{ $wait }，{ $this }不会引起警惕，而且已经能{ $ours }；{ $that }时{ $theirs }（不计里宝牌）
reason-dama-improving = 现在听{ $wait }，{ $this }还能换听，有{ $count }张牌能让听牌变宽；{ $that }时{ $theirs }（不计里宝牌）
reason-dama-plain = 听{ $wait }，{ $this }不用押上立直棒，也还能弃和；{ $that }时{ $theirs }（不计里宝牌）
reason-pays = { $this }后{ $ours }；{ $that }后{ $theirs }
reason-reaches = 这是最后一局，{ $this }后，{ $ours }
reason-reaches-alike = 这是最后一局，无论哪种打法，{ $ours }
reason-reaches-further = 这是最后一局，{ $this }后，{ $ours }；{ $that }后，{ $theirs }
reason-safe-wait = { $this }悄悄听着{ $tiles }，对于{ $threat }这是现物，所以可能被打出
reason-can-fold = 立直后就无法对{ $threat }弃和了
reason-kan = 开杠能摸一张牌，并翻开新的宝牌
reason-redeal = 宣告流局可以把{ $shanten }的手牌换成新的配牌
reason-no-kan = 开杠也会给他家翻出新的宝牌

standing-last = 这是最后一局
standing-next-to-last = 此后还有一局
standing-early = 此后还有{ $count }局
standing-first = { $when }，你领先{ $ahead }点，守住一位比点数更重要
standing-between = { $when }，你是{ $place }，落后上一位{ $behind }点、领先下一位{ $ahead }点，顺位比点数更重要
standing-bottom = { $when }，你是{ $place }，落后{ $behind }点，摆脱末位比点数更重要

reason-danger = { $this }的放铳率是{ $ours }，另一种打法是{ $theirs }
reason-loss = { $this }放铳时约损失{ $ours }点，另一种打法是{ $theirs }点
reason-win = { $this }的和牌率是{ $ours }，另一种打法是{ $theirs }
reason-mean-win = { $this }后的平均打点是{ $ours }，另一种打法是{ $theirs }
reason-tenpai = { $this }最终听牌的概率是{ $ours }，另一种打法是{ $theirs }
reason-takes-win = 和牌比继续打下去更划算
reason-judgement = 这一优势无法归结为某一个因素，而是神经网络的判断
reason-searched = 这一优势无法归结为某一个因素，而是算遍所有摸牌的结果
reason-level = 两者几乎没有差别
reason-rule-of-thumb = 按经验法则，{ $this }优先
reason-not-weighed = 这个打手不评估{ $that }
reason-repeated = 这与{ $at }处是同一个选择，只在那里评判
