# What `discard`, `review` and `leaks` say. The Chinese is model-translated.

# Columns.
column-move = 打法
column-discard = 舍牌
column-cost = 损失
column-placement = pt
column-points = 期望点数
column-shanten = 向听
column-useful = 进张
column-upgrades = 改良
column-tenpai = 听牌率
column-good-wait = 好型率
column-win = 和牌率
column-mean-win = 平均打点
column-deal-in = 放铳率
column-loss = 铳点
column-useful-tiles = 有效牌
column-waits = 听牌
column-place = 顺位
column-player = 玩家
column-seat = 座位
column-score = 点数
column-tsumo = 自摸
column-off = 荣和{ $who }
column-behind-first = 与首选之差

# The position.
setting = { $round }场，{ $seat }家，{ $dora }
setting-with-hand = { $round }，{ $seat }家，{ $dora }
setting-dealer = { $round }场，{ $seat }家（庄家），{ $dora }
setting-dora = 宝牌{ $tiles }
setting-no-dora = 无宝牌
setting-draws = { $setting }，还能摸{ $count }次
setting-scores = 点数 { $scores }，立直棒{ $sticks }根；顺位点 { $prizes }
setting-offer = { $who }打出了{ $tile }
setting-offer-aside = { $who }正在拔北
setting-norths = { $dora }，已拔北{ $count }张
mark-no-yaku = （无役）
mark-no-ron = （荣和无役）
mark-furiten = （振听）
after-discard = 打{ $tile }之后
if-you-play-on = 如果继续打：
aim-points = 点数最多
aim-win = 和牌率最高
note-table = { $players ->
    [3] 三
   *[4] 四
}人对局，以{ $aim }为目标。期望点数是和牌率×平均打点，再减去其他结局的损失。
note-placement = { $players ->
    [3] 三
   *[4] 四
}人对局，以顺位为目标：pt 是终局时顺位点的期望值。
note-judged = ~ 为估计值，未经搜索。
note-dealer = 庄家和牌后若没有升到一位，对局不会结束。
note-solo = 单人摸打，以{ $aim }为目标，允许换牌{ $count }次。期望点数是和牌率×平均打点。
note-budget = 换牌{ $count }次的搜索超出了节点上限。
note-narrowed = ~ 为了不超出节点上限，只搜索了最有可能的路线，因此往往偏低。
note-not-searched = - 未搜索：退向需要用掉一次换牌。
note-short = 手牌缺少{ $count }组面子，按已完成处理，因此只计算张数。要得到概率和点数，请输入包括{ $place ->
    [terminal] {" "}--meld{" "}
   *[app] 副露
}在内的完整手牌。
note-total = 点数与立直棒合计{ $total }点，而不是{ $due }点。

# The advice.
advice-tsumo = 手牌已成和牌形：宣告自摸，{ $value }
advice-ron = 宣告荣和
advice-no-yaku = 手牌已成和牌形但没有役，还不能和牌
advice-riichi = 打{ $tile }立直
advice-dama = 打{ $tile }默听
advice-discard = 打{ $tile }
advice-fold = 打{ $tile }弃和
advice-call = { $meld }，然后打{ $tile }
advice-kan = { $meld }
advice-north = 拔北
advice-abort = 宣告九种九牌
advice-pass = 跳过
advice-standing-ready = 手牌已{ $shanten }，还有{ $count }张和牌张未见
advice-no-claim = { $tile }不能鸣也不能和，只能跳过
advice-best-in-riichi = 这手牌最好立直
advice-best-dama = 这手牌最好默听
advice-standing = 手牌是{ $shanten }，有{ $count }张进张
advice-tied = { $advice }（{ $others }也一样好）
advice-hopeless = 搜索过的路线都无法在剩余的摸牌内和牌
advice-wins = 和牌率{ $win }，平均打点{ $points }
advice-beats = 它比{ $other }领先{ $margin }
advice-edges = 它比{ $other }领先{ $margin }，但差距太小，无法确定
margin-points = { $points }点
margin-placement = { $placement } pt
margin-chance = { $chance }个百分点
margin-hair = 一点点
needs-title = 以各顺位终局所需的最低打点（不计本场和立直棒）
needs-none = 无法达到
needs-nothing = 你现在是一位：任何和牌都能保住。
simulated-title = 在相同的未见牌上各模拟{ $count }次，附95%误差范围
simulated-held = 模拟中{ $first }优于{ $other }，差距超出了偶然的范围
simulated-reversed = 模拟中{ $other }优于{ $first }，差距超出了偶然的范围
simulated-unsure = 模拟分不出{ $first }与{ $other }的高下

# A review.
grade-forced = 别无选择
grade-unknown = 牌谱未记录选择
grade-agreed = 一致
grade-differs = 不一致
grade-repeated = 同一选择
grade-close = 相差无几
grade-judgement = 见仁见智
grade-slip = 小失误
grade-mistake = 恶手
grade-blunder = 大恶手
grade-with-cost = { $grade }，损失{ $cost }
grade-with-doubt = { $grade }，相差{ $cost }
label-loses-points = { $label }，本局还少得{ $points }点
label-gains-points = { $label }，尽管本局多得{ $points }点
about-placement = pt 是终局时顺位点的期望值，± 表示数值可能的误差。
opinion-held = 评判成立：在{ $count }次模拟中，{ $played }落后{ $gap }。
opinion-reversed = 评判不成立：在{ $count }次模拟中，{ $played }领先{ $gap }。
opinion-unsure = { $count }次模拟既不能证实也不能推翻评判：{ $played }{ $side ->
    [ahead] 领先
   *[behind] 落后
}{ $gap }。
review-opinions = 模拟结果：{ $held }个成立，{ $reversed }个不成立，{ $unsure }个未有定论
review-progress = 恶手
review-danger = { $name }（放铳率{ $chance }）
review-best = ；最佳是{ $name }：{ $label }
review-played = 实战{ $name }：{ $label }。
review-unknown = 牌谱没有记录当时的选择。
review-remark = 它的说明：{ $text }
review-title = { $name }（座位{ $seat }），由 { $policy ->
    [full] oshihiki
   *[other] { $policy }
} 复盘
review-prizes = 顺位点：{ $prizes }
review-agreement = 一致率：{ $decisions }次决策中{ $agreed }次（{ $share }）
review-counts = 大恶手：{ $blunders }，恶手：{ $mistakes }，小失误：{ $slips }，见仁见智：{ $judgements }
review-given-up = 损失：{ $cost }（计小失误及更严重的）
review-hands = 各局：{ $hands }
review-hand-cost = { $hand }：损失{ $cost }
review-rating = 评分：{ $rating }
about-rating = 评分是指：凤凰桌玩家的对局中，平均每次决策的损失不小于此的对局所占的百分比。
review-cut-off = 牌谱在终局前就中断了。
review-unpriced = 这个打手未给出损失的分歧：{ $count }
review-worst = 最严重的恶手

# Leaks.
leak-efficiency = 牌效
leak-push = 进攻
leak-fold = 弃和
leak-riichi = 立直
leak-call = 鸣牌与和牌
direction-slower = 手牌变慢
direction-cheaper = 打点变低
direction-no-safe-tile = 安全度不足
direction-pushed-far = 两向听或更远时仍进攻
direction-pushed-near = 听牌或接近听牌时进攻
direction-folded-early = 弃和过早
direction-folded-badly = 弃和时打错牌
direction-missed-riichi = 该立直却默听
direction-needless-riichi = 立直过于轻率
direction-wrong-wait = 立直时选错听牌
direction-missed-call = 该鸣未鸣
direction-needless-call = 鸣牌过于轻率
direction-wrong-call = 选错鸣法
direction-missed-kan = 该杠未杠
direction-needless-kan = 不必要的杠
direction-missed-north = 该拔北未拔
direction-needless-north = 拔掉了该留的北
direction-passed-win = 该和却见逃
direction-won-too-soon = 该见逃却和牌
direction-missed-abort = 九种九牌却继续打
direction-needless-abort = 值得打的牌却宣告流局
unit-placement = pt
unit-points = 点
leaks-title = { $name }：{ $games }场{ $players ->
    [3] 三人
   *[4] {""}
}对局，{ $decisions }次决策，一致率{ $share }
leaks-total = 损失：每场{ $cost } { $unit }（计小失误及更严重的）
headline-exceeds = 在{ $kind }上，该玩家每场损失{ $cost } ±{ $margin } { $unit }，而天凤凤凰桌是{ $baseline }。差距最大的是：{ $direction }。
headline-more = 该玩家的损失比天凤凤凰桌多：每场{ $cost } ±{ $margin } { $unit }，凤凰桌是{ $baseline }。目前还没有哪一类弱点特别突出。
headline-less = 该玩家的损失比天凤凤凰桌少：每场{ $cost } ±{ $margin } { $unit }，凤凰桌是{ $baseline }。没有哪一类弱点特别突出。
headline-level = 没有哪一类弱点特别突出：该玩家每场损失{ $cost } ±{ $margin } { $unit }，天凤凤凰桌是{ $baseline }。
headline-too-few = 对局太少，还无法判断：该玩家每场损失{ $cost } ±{ $margin } { $unit }，天凤凤凰桌是{ $baseline }。
headline-too-few-for-more = 对局太少，无法得出更多结论。
headline-largest = 最大的弱点在{ $kind }：{ $direction }，每场损失{ $cost } { $unit }。
leaks-copies = 已合并{ $count }份重复的牌谱，每场对局只计一次。
leaks-cut-off = 有{ $count }场对局不完整，只统计到中断处。
leaks-apart = 有{ $count }场三人对局另行统计，不在这些数字之内。
leaks-details = 关于牌谱的备注：{ $count }
leaks-faulty = 有{ $count }份牌谱有误，由此得出的数字可能不准。
leaks-kind = 类别
leaks-count = 次数
leaks-serious = 小失误及以上
leaks-per-game = 每场（{ $unit }）
leaks-share = 占比
leaks-baseline = 凤凰桌
leaks-cases = 实例：{ $name }
leaks-more-cases = 要查看某个弱点的实例，请指定它的键名，例如 --kind { $key }。
leaks-key = 键名
leaks-rates = 每100次决策的损失（{ $unit }）
leaks-decisions = 决策数
leaks-all = 全部
leaks-turns-0 = 1-6巡
leaks-turns-1 = 7-12巡
leaks-turns-2 = 13巡起
leaks-while = { $place }时
leaks-games = 第{ $first }-{ $last }场
leaks-game = 第{ $first }场
leaks-progress = 对局
