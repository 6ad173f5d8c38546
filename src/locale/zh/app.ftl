# What the web app says. The Chinese is model-translated.

tab-discard = 何切
tab-games = 复盘
tab-leaks = 弱点
tab-practice = 练习
tab-play = 对局
tabs = 功能
language = 语言
theme = 浅色或深色
working = 处理中…
retry = 重试
cancel = 取消
close = 关闭
stop = 停止
site-tenhou = 天凤
site-soul = 雀魂
offline = oshihiki 没有响应。它还在运行吗？

field-hand = 手牌
field-meld = 副露
field-closed-kan = 暗杠
field-dora = 宝牌
field-indicator = 宝牌指示牌
field-seen = 其他已见牌
field-river = 牌河：{ $who }
field-open = 副露：{ $who }
field-offer = 他家打出的牌
field-offerer = 打出者
field-rules = 玩法
field-own-norths = 拔北
field-norths = 拔北：{ $who }
field-round = 场风
field-kyoku = 局数
field-wind = 自风
field-turn = 巡目
field-wall = 余牌
field-honba = 本场
field-sticks = 立直棒
field-scores = { $count ->
    [3] 点数（东家到西家）
   *[other] 点数（东家到北家）
}
field-prizes = 顺位点
field-length = 对局长度
length-half = 半庄战
length-east = 东风战
more-table = 副露、牌河、立直和他家打出的牌
more-scores = 点数和顺位点
palette = 添加到：{ $field }
remove-tile = 移除{ $tile }
mark-riichi = 立直宣言牌
mark-tsumogiri = 摸切
mark-aside = 拔出的北
undo = 撤销
clear = 清空
example = 示例
position-empty = 点击牌，或输入手牌，例如 { $count ->
    [3] 119m406p789s11223z
   *[other] 123m406p789s11223z
}。m 是万子，p 是筒子，s 是索子，z 是字牌，0 是赤5。
walk-discard = 点击一张牌打出，继续往下推演。
walk-riichi = 点击立直宣言牌。
walk-end = 已经没有摸牌可以推演了。
walk-draw = 在这里或选牌区点击下一张摸牌：
simulate = 模拟
chart-title = 同样的手牌在各巡目的和牌率
places-title = 各顺位的概率
play-out = 模拟验证
open-position = 作为局面打开

drop-here = 把牌谱、文件夹或压缩包拖到这里
drop-formats = 支持天凤、雀魂和 mjai 牌谱。牌谱只留在本机。
choose-files = 选择文件
choose-folder = 选择文件夹
paste-hint = 或粘贴天凤链接、牌谱内容
add = 添加
encoding = 编码
upload-stopped = 已停止。已完整读取的文件会保留。
reading-files = 正在读取第{ $done }个文件（共{ $total }个）；已有{ $games }场对局
added-games = { $count ->
    [0] 没有添加任何对局。
   *[other] 已添加{ $count }场对局。
}
replaced-games = 有{ $count }场对局换成了更完整的牌谱。
known-games = 有{ $count }场对局此前已存在。
restored-practice = 已恢复你的练习记录。
restored-play = 已恢复进行中的对局。
restored-me = 已恢复你的名字。
cut-off = 不完整
has-faults = { $count ->
    [1] 牌谱有一处错误：{ $first }
   *[other] 牌谱有多处错误。第一处：{ $first }
}
damaged-hint = 重新添加这场对局即可修复，也可以删除它。
your-games = 你的对局
search-games = 搜索玩家、房间、日期和文件
filter-players = 人数
filter-place = 我的顺位
filter-room = 房间
filter-all = 全部
filter-mine = 我参加的
games-found = 共{ $total }场，找到{ $count }场。选择一位玩家开始复盘。
added-on = { $date } 添加
room-bots = 人机对局
own-place = 你：{ $place }
i-am = 我是
choose-name = 选择你的名字
another-name = 再添加一个名字
forget-name = 我不是{ $name }
this-is-me = 这是我
switch-player = 要复盘的玩家
no-games = 还没有对局。
show-more = 显示更多
export = 全部导出
delete = 删除
confirm-delete = 要删除{ $name }吗？
choose-player = 分析谁的对局？
search-players = 搜索玩家
more-players = 另有{ $count }位，可通过搜索找到。
player-games = { $count }场
reviewing-games = 正在复盘第{ $done }场（共{ $total }场）

practice-source = 题目
practice-fresh = 新题（四麻）
practice-fresh-three = 新题（三麻）
practice-own = 我的恶手
practice-kind = 类别
topic-any = 不限
topic-efficiency = 牌效
topic-defence = 攻守判断
topic-riichi = 立直或默听
topic-call = 鸣牌
topic-north = 拔北
practice-right = 答对
practice-wrong = 答错
practice-streak = 连对
practice-waiting = 待重做
practice-ask = 你会怎么打？
practice-again = 这道题你以前答错过。
practice-was-right = 答对了。
practice-was-wrong = 这次没答对，之后还会再出现。
practice-next = 下一题
practice-none = 这一类的恶手已经没有了。题目来自你的对局：请在“复盘”中添加对局，并在那里指明你是谁。
practice-origin = 在对局中查看

pick-discard = 再选择要打的牌。
tile-means-dama = 不按“立直”直接选牌，就是默听。

play-title = 人机对局
play-about = 每一步之后都会保存。终局后可以复盘。
play-new = { $count ->
    [3] 新的三人对局
   *[other] 新的四人对局
}
play-hints = 提示
play-your-move = 轮到你了。
play-go-on = 继续
play-review = 复盘这场对局
play-over = 对局结束。
play-leave = 放弃
confirm-leave = 要放弃这场对局吗？
