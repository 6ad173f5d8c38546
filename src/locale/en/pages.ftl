# What the pages of a review and of leaks say.

title-review = { $name } · oshihiki review
title-leaks = { $name } · oshihiki leaks
reviewed-by = { $policy ->
    [full] Seat { $seat }, reviewed by oshihiki
   *[other] Seat { $seat }, reviewed by oshihiki’s { $policy } player
}
review-unfinished = The log stops before the end of the game, so these are not the final places.
no-such-step = This game has no { $id }. The nearest start of a hand is shown.
total-agreed = agreed, { $agreed } of { $decisions }
total-grades = blunders / mistakes / slips
total-cost = given up
total-rating = rating
total-games = { $count ->
    [one] game
   *[other] games
}

players = { $count ->
    [3] Three players
   *[other] Four players
}
name-you = You
name-bot = Bot { $number }
name-seat = Seat { $seat }

step-turn = { $hand }, turn { $turn }
step-deal = { $hand }: the deal
step-end = { $hand }: the end
step-move = { $hand }, move { $number }
step-news = { $name }: { $what }
moved-discard = discard { $tile }
moved-tsumogiri = discard { $tile }, as drawn
moved-riichi = riichi, discard { $tile }
moved-north = North set aside
drew = Drew
discards = { $who } discards
makes-kan = { $who } makes a kan of
sets-aside = { $who } sets aside
waits-on = { $name }: waiting on
ending-tsumo = { $name }: tsumo on { $tile }
ending-ron = { $name }: ron on { $tile } from { $loser }
ending-counters = Counters × { $count }: { $points } more for the win
ending-sticks = Riichi sticks × { $count }: { $points } to the winner
ending-cut-short = The log stops here.
left-sticks = with { $points } in sticks left on the table

table-label = The table
table-wall = { $count } left
table-counters = counters × { $count }
table-sticks = sticks × { $count }
table-indicators = Indicators
table-ura = Ura indicators

action-discard = Discard
action-dama = Dama
action-riichi = Riichi
action-chi = Chi
action-pon = Pon
action-open-kan = Open kan
action-added-kan = Added kan
action-closed-kan = Closed kan
action-north = Set aside
action-win = Win
action-nine-terminals = Nine terminals
action-pass = Pass
played = Played
best = Best
played-best = Played, and best
next-best = Next best
as-it-stands = The hand as it stands
more-figures = More
instead-of = instead of
fold = fold
shape-tenpai = Tenpai; winning tiles unseen: { $count }
shape-far = { $shanten }-shanten; useful tiles: { $count }
column-before = before
column-riichi = riichi
column-paid = result
hint-move = The move
hint-cost = What the move gives up against the best one
hint-points = Expected gain from this hand
hint-shanten = Tiles away from tenpai
hint-useful = Unseen tiles that advance the hand
hint-tenpai = Chance of reaching tenpai
hint-win = Chance of winning the hand
hint-mean-win = Mean value of those wins
hint-fold = After this move the hand is not worth playing on
hint-danger = Shade the hand by deal-in risk
hint-reveal = Reveal the other hands, and ring our tiles that they wait on
hint-every-move = Step through every player’s moves
switch-every-move = Every move
switch-danger = Danger
switch-reveal = All hands

go-previous = Back
go-next = Forward
go-previous-mistake = Previous mistake
go-next-mistake = Next mistake
copy-link = Copy link
copy-command = Copy command
copied = Copied
timeline = Hands and decisions
scores = Scores
after-hand = After { $hand }
none-found = None found.
review-keys = ← → step     P N mistakes     { "[" } { "]" } hands     H all hands     D danger
review-key-moves = { "     " }M every move
review-legend = Each decision is judged only on what this seat could see. In a river, a dimmed tile was discarded as it was drawn and a faint one was called. Dora are gilded.

leaks-about = Where the points go, as oshihiki judges it
leaks-where = By kind
leaks-when = By turn and by standing
leaks-trend = Over time
leak-moves = { $name } ({ $count })
leaks-how-to-read = A tick marks the phoenix room. Open a row for its cases.
leaks-open-rows = Open a row for its cases.
back-to-report = Back to the report
case-source = { $file }, game { $game }, seat { $seat }
