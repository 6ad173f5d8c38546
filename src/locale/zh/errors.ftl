# What is wrong with an input. `detail` is English, such as a parser's words, and only English shows it.
# The Chinese is model-translated.

# Places, and the errors of other programs.
untranslated = 有一条其他版本仅用英文留下的备注
unreadable = 数据格式有误
wrong-syntax = JSON 语法有误
wrong-value = 缺少项目，或值的格式有误
system-error = { $kind ->
    [missing] 找不到文件
    [forbidden] 没有访问权限
    [full] 存储空间不足
    [data] 数据已损坏或不完整
   *[other] 读写失败
}
within = { $place }：{ $cause }
within-unnamed = { $cause }
place-file = { $file ->
    [pasted] 粘贴的内容
   *[other] { $file }
}
place-file-line = { $file } 第{ $line }行
place-line = 第{ $line }行
place-game = { $file } 第{ $game }场
place-hand = 第{ $number }局
place-seat = 座位{ $seat }
place-quoted = “{ $text }”
place-round = { $round }
place-counters = { $round } { $counters }本场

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
    [East] 东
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
tiles-fifth-copy = 出现了第5张{ $tile }
tiles-second-red = 出现了第2张{ $tile }
tiles-too-many = 牌超过了14张
tiles-not-held = 手牌中没有{ $tile }
tiles-not-in-play = 出现了三人麻将不使用的{ $tile }
tiles-no-meld = { $tiles }不是顺子、刻子或杠子
win-wrong-size = 和牌形应为14张（每组副露算3张），这里却有{ $count }张
win-incomplete = 不是和牌形
win-no-yaku = 没有役
three-no-north-seat = 三人麻将没有北家
three-no-seat = 三人麻将没有座位{ $seat }
four-no-norths = 只有三人麻将才能拔北
board-out-of-turn = 座位{ $seat }此时不能{ $deed }
board-hidden = 座位{ $seat }的手牌未公开
three-no-chi = 三人麻将不能吃
board-three-hands = 三人麻将每个场风只有3局
board-deal = 配牌应为13张
deed-draw = 摸牌
deed-discard = 打牌
deed-meld = 做这组副露
deed-added-kan = 加杠
deed-north = 拔北
deed-riichi = 立直
deed-stick = 支付立直棒
board-empty-wall = 牌山已空却仍在摸牌
board-long-river = 舍牌过多
board-fifth-meld = 出现了第5组副露
board-no-pon = 没有碰过却加杠
board-north-of-four = 只有三人麻将才能拔北
board-indicator = 没有杠却翻开了宝牌指示牌

# A log that cannot be read.
mjai-not-an-object = 不是 mjai 消息的格式
mjai-too-deep = JSON 嵌套过深
mjai-missing = 缺少{ $field }
mjai-wrong = { $field }有误
mjai-field = { $key ->
    [type] 消息类型
    [actor] 行动者的座位
    [target] 对方的座位
    [pai] 牌
    [consumed] 用于副露的牌
    [tehais] 配牌
    [dora_marker] 宝牌指示牌
    [bakaze] 场风
    [kyoku] 局数
    [honba] 本场数
    [kyotaku] 立直棒数
    [oya] 庄家的座位
    [scores] 点数
    [deltas] 点数变动
    [names] 玩家名
   *[other] 必需的项目
}
log-three-players = 无法读取这种格式的三人麻将对局，请改用 mjai、天凤或雀魂的牌谱
log-not-a-record = 这不是牌谱。可读取通信记录，以及 mjai、天凤、雀魂、东风庄、电脑麻将的牌谱
log-packed = 这是{ $container }而不是牌谱，请先解压
log-not-text = 文本编码不是 { $expected }，请选择编码后重新添加
log-only-links = 其中只有对局链接，请直接粘贴这些链接
log-no-moves = 只有结果而没有打牌记录；东风庄需开启保存完整牌谱的选项
log-text-before = 这不是牌谱，开头是{ $text }
log-no-game = 其中一局也没有
packed-zip = {" "}ZIP 文件
packed-zstd = {" "}zstd 文件
packed-xz = {" "}xz 文件
packed-bzip2 = {" "}bzip2 文件
packed-7z = {" "}7z 文件
packed-rar = {" "}RAR 文件
packed-sqlite = {" "}SQLite 数据库
log-file-too-large = 文件内容超过 { $most } GiB
log-record-too-large = 牌谱超过 { $most } MiB
log-transcript-line = 无法作为通信记录的一行读取：{ $cause }
log-transcript-later = 通信记录的格式是第{ $version }版，本版本最多只能读取第{ $most }版
log-line-too-long = 某一行或某个值超过 { $limit } MiB
log-riichi-city = 这是麻雀一番街的牌谱，暂不支持该格式
log-object-cut = 此处的 JSON 不完整
log-no-events = 该局的内容不是列表
log-no-deal-first = 没有以配牌开始
log-round-wind = 场风有误
log-second-deal = 出现了第二次配牌
log-not-tiles = { $text }无法识别为牌
log-not-a-tile = { $text }不是一张牌
log-not-a-meld = { $text }不是副露
log-link-cut = 链接不完整
log-link-not-text = 链接中的牌谱不是 UTF-8 文本
log-not-json = 此处应为 JSON，却是{ $text }
log-damaged-start = 牌谱已损坏，开头是{ $text }
log-object-open = 此处的 JSON 没有闭合
log-too-many-events = 一场对局的事件超过{ $most }条
log-later-version = 格式是第{ $version }版，本版本最多只能读取第{ $most }版
log-assumed-length = 记录的对局长度有误
log-too-many-moves = 一局的动作超过{ $most }个
log-call-without-discard = 没有舍牌却鸣牌
log-melds-unheld = 座位{ $seat }没有{ $copies }张{ $kind }却副露
three-no-round = 三人麻将没有{ $round }
log-has-absent = 牌谱中{ $absent }
log-attribute-missing = 缺少必需的属性
log-attribute-seat = { $number }不是座位号
log-four-scores = 点数不足四人份
log-not-a-north = 只能拔北，不能拔{ $other }
log-attribute-number = { $text }不是整数
log-stray-text = { $text }位于所有元素之外
log-game-in-game = 一场对局中途又开始了另一场
log-no-init = 此前没有配牌
log-discard-without-tile = 舍牌没有记录是哪张牌
log-seed = 该局的信息不是6个数字
log-riichi-step = 立直没有第{ $step }步
log-draw-kind = 没有{ $text }这种流局
log-no-heading = 此处应为一局的标题，却是{ $text }
log-no-player = [{ $text }]不是玩家和自风
log-not-moves = 此处应为打牌记录，却是{ $text }
log-four-deals = 配牌不足四人份
log-winds = 各家的自风与该局不符
log-no-dora = 该局没有宝牌
log-not-a-move = 无法识别为打牌或鸣牌
log-after-win = 和牌之后对局仍在继续
log-no-payment = 此处应为玩家和点数，却是{ $text }
log-no-players = 此处应为起始点数和四名玩家，却是{ $text }
log-no-deal-before = 此前没有配牌
log-deal-size = 座位{ $seat }的配牌是{ $count }张
log-special-mode = 暂不支持雀魂的特殊模式
log-not-a-seat = { $number }不是座位号
place-head = 对局信息
log-soul-no-moves = 这份雀魂牌谱没有打牌记录，请把牌谱正文的数据也一并保存
log-not-a = “{ $text }”不是{ $what }
item-tile = 一张牌
item-call = 鸣牌
item-discard = 舍牌或杠
item-hand = 一局的记录
item-list = 列表
item-result = 该局的结果
item-heading = 局数、本场数和立直棒数
item-seats = 和牌者、放铳者和包牌者的座位
item-scores = { $count }家的点数
item-payments = { $count }家的点数变动
log-17-items = 一局的记录应有17项
log-no-indicator = 没有宝牌指示牌
log-no-order = 摸牌、鸣牌和舍牌排不出合理的顺序
log-draws-and-discards = 摸牌{ $draws }次，舍牌却有{ $discards }次
log-tsumogiri-after-call = 座位{ $seat }鸣牌后立即摸切
log-win-lacks = 和牌缺少点数变动或和牌者
count-four = 四
count-three = 三
log-heading = { $numbers }无法识别为局数、本场数和立直棒数
log-no-game-type = 规则中没有对局类型
log-rule-hex = 规则{ $text }不是十六进制数
log-rule-number = 规则{ $text }不是数字

# Archives and downloads.
archive-zstd = zstd 数据已损坏或不完整
archive-zstd-window = zstd 窗口为 { $size } MiB，超过上限 { $most } MiB，请先解压
archive-damaged = 压缩包已损坏或不完整
archive-entries = 压缩包内的文件超过{ $most }个
archive-size = 压缩包解压后超过 { $most } GiB
archive-depth = 压缩包嵌套超过{ $most }层
archive-inner-zip = 超过 { $limit } MiB 的 ZIP 必须作为单独的文件添加
archive-split = 这是分卷 ZIP 的其中一卷，请先合并
archive-member-damaged = 文件已损坏
archive-password = 文件带有密码，请先解压
archive-method = 使用了不支持的压缩方式，请先解压
archive-headers = 压缩包内的文件头过长
link-other-site = 只能打开天凤的链接，其他牌谱请先保存为文件
link-no-game = 链接中没有牌谱 ID，请使用天凤的牌谱链接
link-no-turn = 无法排队等候：{ $error }
link-timeout = 等待响应超时
link-status = 网站返回了状态码{ $status }
link-other-page = 网站返回的是{ $page }而不是牌谱，请检查链接
link-failed = 无法下载牌谱：{ $why }
link-no-connection = 无法连接到网站
link-no-downloads = 此版本无法下载，请把牌谱保存为文件
link-on-site = 本站不进行任何下载

# What is odd in a log.
log-line-cut = 第{ $line }行不完整
log-hand-left-out = 已略去一局：{ $error }
log-host-reports = 服务器报告：“{ $text }”
log-unknown-type = 已略去未知类型{ $kind }的消息
log-starts-midway = 牌谱从一局的中途开始，该局已略去
log-json-cut = JSON 不完整，只读取了其中完整的各局
log-decision-unfit = 第{ $line }行的决策与对局不符
log-cut-off = 牌谱在终局前就中断了
log-no-winner = 已略去一次没有写明和牌者的和牌
log-unnamed-win = 有一次和牌没有写明玩家，已根据牌局和点数变动推断
log-seat-left-out = 已忽略指定的座位：{ $cause }
log-final-scores = 终局点数不是{ $count }家的，已忽略
log-filler = 空的或仅作占位的手牌视为未公开
log-taken-as-draw = 结果{ $text }按流局处理
log-liable = 包牌的支付不平衡，已忽略
seat-unknown = “{ $text }”不是这场对局的座位或玩家
seat-not-of-three = 三人麻将没有座位{ $text }
log-unknown-rules = 这场对局的以下规则未予考虑：{ $rules }
rule-and = { $first }、{ $next }
rule-no-self-draw-loss = 无自摸损
rule-no-dora = 无宝牌
rule-two-winds = 两个场风
rule-renhou = 人和
rule-local-yaku = 古役
rule-three-indicators = 三张宝牌指示牌
rule-open-deals = 配牌明牌
rule-special = 特殊模式的规则
rule-event = 活动特有的规则
rule-least-han = { $count }番起和
rule-sticks = 立直棒{ $stick }点
rule-noten = 未听罚符{ $noten }
rule-counters = 每本场{ $points }点
rule-target = 返点{ $points }
rule-start = 起始点数{ $points }
rule-end = 达到{ $points }点即终局
rule-uma = 二位及以下的顺位马{ $uma }
rule-reds = 赤宝牌{ $count }张
rule-tenpai-yame = 仅听牌终局
rule-one-yakuman = 役满不复合
rule-liability = 扩大包牌范围
rule-swap-calls = 允许食替
rule-open-hands = 手牌公开
log-guessed-rules = 牌谱没有写明规则，已按与点数和进程相符的规则读取

# What a log cannot have right.
fault-or-house-rule = { $fault }（某些自定规则允许这样）
fault-listed = { $place }：牌谱有误：{ $hand }：{ $message }
fault-pays = { $what }的点数变动是{ $logged }，按规则应为{ $due }
fault-a-draw = 流局
fault-cannot-end = 此时不可能以{ $named }结束
fault-shows = 座位{ $seat }亮出的是{ $shown }，实际持有{ $held }
fault-false-tenpai = 座位{ $seat }的{ $hand }被算作听牌
fault-false-noten = 座位{ $seat }的{ $hand }被算作未听牌
fault-the-draw = { $reason }
fault-hand-due = 本应是{ $round } { $counters }本场，由座位{ $dealer }坐庄
fault-scores = 点数是{ $now }，按点数变动应为{ $due }
fault-sticks = 留到本局的立直棒是{ $now }根，应为{ $due }根
fault-after-result = 该局已有结果，牌局却仍在继续
fault-sum = { $before }加上{ $deltas }不等于{ $scores }
fault-second-result = 该局已经有结果了
fault-final-scores = 终局点数是{ $logged }，按点数变动应为{ $due }
fault-red-five = 无赤宝牌的对局中出现了赤5
fault-plain-five = 有赤宝牌的对局中出现了第{ $count }张普通的{ $tile }
fault-not-held = 座位{ $seat }使用了手中没有的{ $tile }
fault-kan-dora = 无杠宝牌的对局中，杠后翻开了宝牌指示牌
fault-unaccepted = 座位{ $seat }的立直始终没有成立
fault-no-indicator = 没有翻开杠宝牌指示牌就继续了牌局
fault-after-abort = { $reason }之后牌局仍在继续
fault-riichi-discard = 座位{ $seat }立直后摸到{ $drawn }却打出{ $tile }
fault-when-open = 在副露后
fault-when-poor = 在不足1000点时
fault-when-under-four = 在余牌不足4张时
fault-when-under-three = 在余牌不足3张时
fault-when-noten = 在未听牌时
fault-riichi = 座位{ $seat }{ $why }立直
fault-when-no-draws = 在没有余牌时
fault-when-declaring = 在宣告立直途中
fault-when-undrawn = 在立直后没有摸到北却
fault-north = 座位{ $seat }{ $why }拔北
fault-meld-late = 座位{ $seat }在没有余牌时{ $meld }
fault-meld-in-riichi = 座位{ $seat }在立直后{ $meld }
fault-meld-changes-wait = 座位{ $seat }在立直后{ $meld }，改变了听牌
fault-head-bump = 规则有头跳，却有两家和同一张牌
fault-ura = 里宝牌指示牌中{ $why }
fault-cannot-win = 座位{ $seat }此时不能和座位{ $from }的牌
fault-wins-twice = 座位{ $seat }和了两次
fault-other-tile = 座位{ $seat }和的是{ $logged }，但当时的牌是{ $tile }
fault-unbalanced = 点数变动{ $deltas }收支不平
fault-no-win = 座位{ $seat }以{ $held }和牌，但{ $why }
fault-the-win = 座位{ $seat }的和牌（{ $han }番{ $fu }符）
fault-robs = 座位{ $seat }抢了{ $meld }
fault-wins-declaring = 座位{ $seat }在宣告立直途中和牌
fault-furiten = 座位{ $seat }振听却荣和

# A game that cannot be reviewed.
study-hidden = 这份牌谱没有公开座位{ $seat }的手牌
study-impossible = { $cause }；该局其余部分已略去
leaks-judge-unfit = 指定的顺位点或权重不适用于{ $count }人对局
leaks-judged-without = 指定的顺位点或权重不适用于{ $count }人对局，评判这些对局时未予采用

# A position that cannot be. `other` names a box of the app, or a flag of the terminal.
form-length = east 或 half
form-turn = 1到18的巡目
form-wind = 东、南、西、北之一
form-whose = 上家=牌、对家=牌或下家=牌
form-whose-of-three = 上家=牌或下家=牌
form-uncalled = 未被鸣走的牌
form-norths = 0到4、上家=张数或下家=张数
form-play-outs = 2到1000000的次数
form-exchanges = 0到4
form-scores = 从东家到北家四家的点数（如 25000,31000,19000,25000）
form-scores-of-three = 从东家到西家三家的点数（如 35000,41000,29000）
as-given = { $text }
named-who = { $who ->
    [self] { who-self }
    [left] { who-left }
    [across] { who-across }
   *[right] { who-right }
}
option-hand = 手牌
option-meld = 副露
option-closed-kan = 暗杠
option-north = 拔北
option-indicator = 宝牌指示牌
option-dora = 宝牌
option-round = 场风
option-kyoku = 局数
option-wind = 自风
option-honba = 本场
option-sticks = 立直棒
option-scores = 点数
option-turn = 巡目
option-draws = 剩余摸牌次数
option-wall = 余牌
option-river = 牌河
option-open = 他家副露
option-riichi = 立直
option-offer = 他家打出的牌
option-seen = 其他已见牌
option-length = 对局长度
option-rules = 规则
option-no-red = 无赤宝牌
option-prizes = 顺位点
option-goal = 目标
option-model = 模型
option-exchanges = 换牌次数
option-simulate = 模拟
option-seed = 随机种子
option-goal-tiles = 进张优先
option-goal-win = 和牌率优先
option-goal-points = 点数优先
ask-no-hand = 请输入手牌，例如 123m406p789s11223z
ask-meld-size = 副露应为3张或4张，杠应为4张，这里却有{ $count }张
ask-not-one-tile = 应为1张牌，这里却有{ $count }张
ask-form = 无法识别“{ $given }”，应为{ $form }
ask-needs = 需要同时指定{ $other }
ask-excludes = 不能与{ $other }同时使用
ask-short-hand = 省略了整组面子的手牌，只能按{ $goal }计算张数
ask-not-in-rules = 该规则中没有这一项
ask-not-of-score = { $option } 是 discard 的选项，score 不能使用
ask-second-norths = { $who }的拔北指定了两次
ask-other-prizes = 这不是{ $count }人对局的顺位点
ask-other-weights = 这份权重没有学过{ $count }人对局
ask-rules = 规则名称或设置有误
notation = 第{ $place }个字符处{ $mistake }：“{ $excerpt }”
notation-stray = 有无法识别的字符
notation-no-suit = 的数字后面缺少花色（m、p、s、z）
notation-no-number = 的花色前面缺少数字
notation-no-number-after = 的花色后面缺少数字
notation-no-such-honour = 的字牌不在1z到7z之间
notation-red-without-five = 的赤牌标记旁边没有5
notation-red-between-fives = 的赤牌标记分不清属于哪张5（赤5可写作0）
notation-mark-without-tile = 的标记前面没有牌
notation-not-a-meld = 的副露不是顺子、刻子或杠子
notation-open-or-closed = 的杠分不清明暗（可在前面写“明杠”或“暗杠”）
notation-too-many = 是第15张牌（共{ $count }张，最多14张）
setup-tiles = 手牌和已见牌合计，{ $cause }
setup-wrong-size = 手牌应为13张或14张（每组副露算3张），这里却有{ $count }张
setup-red-five = 规则为无赤宝牌，却出现了{ $tile }
setup-too-many-indicators = 宝牌指示牌最多5张，这里却有{ $count }张
setup-too-many-draws = 剩余摸牌最多{ $most }次
setup-too-many-riichi = 立直的人数超过了能够立直的对手人数
setup-empty-riichi = 立直者的牌河至少要有一张牌
setup-long-river = { $who }的牌河过长
setup-second-river = { $who }的牌河指定了两次
setup-second-riichi = { $who }的牌河中有两张立直宣言牌
setup-open-riichi = { $who }已经副露，不能立直
setup-too-many-melds = { $who }的副露超过了四组
setup-too-many-kans = 杠超过了四个
setup-not-called = { $who }牌河中的{ $tile }标为被鸣走，却不在任何他家的副露中
setup-not-an-opponent = 请指定上家、对家或下家
setup-offer-to-full-hand = 应对他家打出的牌时，手牌应为13张
setup-kyoku = 局数应为1到4
setup-past-the-end = 这种长度的对局打不到那一局
setup-wall = 余牌最多69张
setup-score = 点数不可能是{ $points }
setup-total = 点数与立直棒合计{ $total }点，而开局时合计为{ $due }点
setup-kyoku-of-three = 三人麻将的局数应为1到3
setup-wall-of-three = 三人麻将的余牌最多54张
three-nobody-across = 三人麻将没有对家，对手是上家和下家
setup-not-a-north = 只能拔北
setup-nothing-to-play = 模拟需要14张手牌，或他家打出的一张牌
setup-no-deal = 未见的牌凑不出他家的手牌和这么长的牌山
setup-seen-is-furiten = 已见的{ $tile }只可能是自己的舍牌，会造成振听。请把它填在自己的牌河里
setup-stopped = 分析已中止
claim-not-held = 手牌中没有所和的{ $tile }
claim-open-riichi = 副露后不能立直
claim-no-kan = 岭上开花需要有杠
claim-no-kan-or-north = 岭上开花需要有杠或拔北
claim-too-many-ura = 里宝牌指示牌比宝牌指示牌多
claim-incomplete = { $hand }加上{ $tile }不成和牌形
claim-no-yaku = 已成和牌形但没有役，不能和牌
ask-other-model = 仅适用于{ $model ->
    [solo] 单人
   *[table] 对局
}模型

# The rooms of Mahjong Soul. A log's reader knows the names of most in Japanese and Chinese.
soul-mode = { $zh }
soul-friendly = 友人场
soul-tournament = 比赛场
soul-room = { $room } { $players ->
    [three] 三人
   *[four] 四人
}{ $wind ->
    [East] 东
    [South] 南
   *[none] {""}
}

# The app's requests and files.
request-language = 不支持该语言
request-parameters = 请求的参数缺失或有误
request-value = 不能使用这个值
request-method = 不接受这种方式的请求
request-stopped = 处理已中止
request-large-zip = 超过 16 GiB
request-large-log = 超过 64 MiB，只有 ZIP 可以更大
request-large = 超过 64 KiB
request-route = 没有这个地址
request-not-a-move = 不能这样打
store-no-game = 没有这场对局
store-damaged = { $file } 已损坏：{ $cause }
store-later = { $file }：第{ $version }版格式需要更新版本的 oshihiki
store-full = 保存的对局已达到可导出的上限，请删除一些，或改用其他文件夹
store-unreadable = 无法读取 { $file }：{ $error }
store-unwritable = 无法写入 { $file }：{ $error }
store-empty = 内容为空
store-no-version = 缺少格式版本
store-format = 不是本应用的格式
store-missing = 文件不存在
store-changed = 内容与保存时不同
request-seat = { $why }
request-no-other-move = “{ $at }”处除最佳打法外没有可模拟的打法
request-no-games = 没有已保存且可复盘的“{ $player }”的对局
and-then = { $first }；{ $next }
request-play-outs = 应用内最多模拟{ $most }次
play-length = 对局长度应为一局、东风战或半庄战
play-move = 第{ $number }步：{ $cause }
play-illegal = 这一步不合规则
play-another = 这里有另一场对局正在进行，请先结束它，再重新添加导出的文件
stale-problem = 这道题已不是当前的题目，可能是另一个标签页造成的。
stale-move = 对局已有新的进展，可能是在另一个标签页中。
stale-in-play = 已有一场对局在进行，可能是在另一个标签页中。
store-set-aside = { $error }；已另存为 { $file }
upload-encoding = 不支持该编码
upload-links = 一次最多添加{ $most }个链接
upload-rest = 其余内容没有读取
upload-no-log = 缺少牌谱
upload-more-errors = 另有{ $count }个错误
upload-no-game = 其中没有对局
web-host = 请求的主机不是本服务器
web-origin = 不接受来自其他网站的请求
web-token = 请打开 oshihiki 显示的带令牌的地址
web-failed = 处理失败
web-cannot-keep = 无法把上传的文件暂存到 { $folder }：{ $error }
web-stalled = 上传已停滞
web-busy = 有{ $most }项任务正在进行，请等其中一项结束后再试
