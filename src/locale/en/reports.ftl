# What `discard`, `review` and `leaks` say.

# Columns.
column-move = move
column-discard = discard
column-cost = cost
column-placement = pt
column-points = points
column-shanten = shanten
column-useful = useful
column-upgrades = upgrades
column-tenpai = tenpai
column-good-wait = good wait
column-win = win
column-mean-win = mean win
column-deal-in = deal-in
column-loss = loss
column-useful-tiles = useful tiles
column-waits = waits
column-place = place
column-player = player
column-seat = seat
column-score = score
column-tsumo = tsumo
column-off = off { $who }
column-behind-first = behind the first

# The position.
setting = { $round } round, { $seat } seat, { $dora }
setting-with-hand = { $round }, { $seat } seat, { $dora }
setting-dealer = { $round } round, { $seat } seat (dealer), { $dora }
setting-dora = dora { $tiles }
setting-no-dora = no dora
setting-draws = { $setting }, { $count } { $count ->
    [one] draw
   *[other] draws
} left
setting-scores = Scores { $scores }, { $sticks } { $sticks ->
    [one] stick
   *[other] sticks
}; prizes { $prizes }
setting-offer = { $tile } is on offer from { $who }
setting-offer-aside = 4z is being set aside by { $who }
setting-norths = { $dora }, { $count } { $count ->
    [one] north
   *[other] norths
} aside
mark-no-yaku = (no yaku)
mark-no-ron = (no yaku for ron)
mark-furiten = (furiten)
after-discard = After { $tile }
if-you-play-on = If you play on:
aim-points = the most points
aim-win = the best chance of a win
note-table = At a table of { $players ->
    [3] three
   *[4] four
}, for { $aim }. Points are win × mean win, less what the other endings cost.
note-placement = At a table of { $players ->
    [3] three
   *[4] four
}, for placement: pt is the prize to be expected at the end of the game.
note-judged = ~ Estimated, and not searched.
note-dealer = A dealer's win that falls short of first place does not end the game.
note-solo = Drawing alone for { $aim }, with { $count } { $count ->
    [one] exchange
   *[other] exchanges
}. Points are win × mean win.
note-budget = A search with { $count } { $count ->
    [one] exchange
   *[other] exchanges
} is past the node budget.
note-narrowed = ~ Narrowed to the likeliest lines to fit the node budget, so it tends to be low.
note-not-searched = - Not searched: a step back in shanten takes an exchange.
note-short = The hand lacks { $count } { $count ->
    [one] set
   *[other] sets
}, taken to be complete, so tiles are only counted. Give the whole hand, with { $place ->
    [terminal] --meld
   *[app] its melds
}, for chances and points.
note-total = The scores and sticks add up to { $total }, not { $due }.

# The advice.
advice-tsumo = the hand is complete: declare tsumo for { $value }
advice-ron = declare ron
advice-no-yaku = the hand is complete but has no yaku, so it cannot win yet
advice-riichi = declare riichi and discard { $tile }
advice-dama = discard { $tile } and stay dama
advice-discard = discard { $tile }
advice-fold = fold with { $tile }
advice-call = call { $meld }, and discard { $tile }
advice-kan = make the { $meld }
advice-north = set North aside
advice-abort = declare nine terminals
advice-pass = pass
advice-standing-ready = the hand is { $shanten }, with { $count } winning { $count ->
    [one] tile
   *[other] tiles
} unseen
advice-no-claim = { $tile } cannot be claimed, so pass
advice-best-in-riichi = the hand is best in riichi
advice-best-dama = the hand is best kept dama
advice-standing = the hand is { $shanten }, with { $count } useful { $count ->
    [one] tile
   *[other] tiles
}
advice-tied = { $advice } ({ $others } { $count ->
    [one] is
   *[other] are
} as good)
advice-hopeless = no line that was searched wins in the draws left
advice-wins = it wins { $win } of the time, for { $points } on average
advice-beats = it beats { $other } by { $margin }
advice-edges = it beats { $other } by { $margin }, which is too close to be sure of
margin-points = { $points } points
margin-placement = { $placement } pt
margin-chance = { $chance } percentage points
margin-hair = a hair
needs-title = The least win to finish in each place, before counters and sticks
needs-none = none
needs-nothing = You are first: any win keeps that.
simulated-title = Played out { $count } times each, on the same hidden tiles, with 95% margins
simulated-held = the play-outs put { $first } ahead of { $other }, by more than chance
simulated-reversed = the play-outs put { $other } ahead of { $first }, by more than chance
simulated-unsure = the play-outs cannot tell { $first } from { $other }

# A review.
grade-forced = forced
grade-unknown = choice not in the log
grade-agreed = agreed
grade-differs = differs
grade-repeated = same choice
grade-close = near tie
grade-judgement = a matter of judgement
grade-slip = slip
grade-mistake = mistake
grade-blunder = blunder
grade-with-cost = { $grade }, costs { $cost }
grade-with-doubt = { $grade }, at { $cost }
label-loses-points = { $label }, and { $points } points in this hand
label-gains-points = { $label }, though it gains { $points } points in this hand
about-placement = pt is the prize to be expected at the end of the game, and ± is how far a figure may be off.
opinion-held = The verdict held: in { $count } play-outs, { $played } came out { $gap } behind.
opinion-reversed = The verdict did not hold: in { $count } play-outs, { $played } came out { $gap } ahead.
opinion-unsure = { $count } play-outs neither confirm nor overturn the verdict: { $played } came out { $gap } { $side ->
    [ahead] ahead
   *[behind] behind
}.
review-opinions = Played out: { $held } held, { $reversed } did not, { $unsure } not settled
review-progress = mistakes
review-danger = { $name } (deal-in { $chance })
review-best = ; best is { $name }: { $label }
review-played = Played { $name }: { $label }.
review-unknown = The log does not tell what was chosen.
review-remark = It said: { $text }
review-title = { $name } (seat { $seat }), reviewed by { $policy }
review-prizes = Prizes: { $prizes }
review-agreement = Agreement: { $agreed } of { $decisions } decisions ({ $share })
review-counts = Blunders: { $blunders }, mistakes: { $mistakes }, slips: { $slips }, matters of judgement: { $judgements }
review-given-up = Given up: { $cost }, in slips or worse
review-hands = By hand: { $hands }
review-hand-cost = { $hand }: gave up { $cost }
review-rating = Rating: { $rating }
about-rating = The rating is the percentage of phoenix-room players' games that give up as much or more for each decision.
review-cut-off = The log stops before the end of the game.
review-unpriced = Differences that this player puts no cost on: { $count }
review-worst = Worst mistakes

# Leaks.
leak-efficiency = efficiency
leak-push = pushing
leak-fold = folding
leak-riichi = riichi
leak-call = calls and wins
direction-slower = a slower hand
direction-cheaper = a cheaper hand
direction-no-safe-tile = too little safety
direction-pushed-far = pushed from 2-shanten or worse
direction-pushed-near = pushed when ready or nearly
direction-folded-early = folded too soon
direction-folded-badly = folded with the wrong tile
direction-missed-riichi = stayed dama
direction-needless-riichi = declared too readily
direction-wrong-wait = declared on the wrong wait
direction-missed-call = passed a good call
direction-needless-call = called too readily
direction-wrong-call = made the wrong call
direction-missed-kan = passed a good kan
direction-needless-kan = made a needless kan
direction-missed-north = did not set a north aside
direction-needless-north = set aside a north worth keeping
direction-passed-win = passed a win
direction-won-too-soon = took a win worth passing
direction-missed-abort = played on with nine terminals
direction-needless-abort = aborted a hand worth playing
unit-placement = pt
unit-points = points
leaks-title = { $name }: { $games } { $players ->
    [3] three-player{" "}
   *[4] {""}
}{ $games ->
    [one] game
   *[other] games
}, { $decisions } decisions, { $share } agreed
leaks-total = Given up: { $cost } { $unit } a game, in slips or worse
headline-exceeds = In { $kind }, this player gives up { $cost } ±{ $margin } { $unit } a game, against { $baseline } in Tenhou's phoenix room. The widest gap: { $direction }.
headline-more = This player gives up more than Tenhou's phoenix room: { $cost } ±{ $margin } { $unit } a game, against { $baseline }. No one kind of leak stands out yet.
headline-less = This player gives up less than Tenhou's phoenix room: { $cost } ±{ $margin } { $unit } a game, against { $baseline }. No kind of leak stands out.
headline-level = No kind of leak stands out: this player gives up { $cost } ±{ $margin } { $unit } a game, against { $baseline } in Tenhou's phoenix room.
headline-too-few = There are too few games to tell: this player gives up { $cost } ±{ $margin } { $unit } a game, against { $baseline } in Tenhou's phoenix room.
headline-too-few-for-more = There are too few games to tell more.
headline-largest = The largest leak is in { $kind }: { $direction }, at { $cost } { $unit } a game.
leaks-copies = Merged { $count } { $count ->
    [one] duplicate
   *[other] duplicates
}, so that each game counts once.
leaks-cut-off = { $count } { $count ->
    [one] game is cut off, and counts only as far as it goes.
   *[other] games are cut off, and count only as far as they go.
}
leaks-apart = { $count } three-player { $count ->
    [one] game is
   *[other] games are
} kept apart, and not in these figures.
leaks-details = Notes on the logs: { $count }
leaks-faulty = { $count } { $count ->
    [one] log has a fault, so the figures from it may be wrong.
   *[other] logs have faults, so the figures from them may be wrong.
}
leaks-kind = kind
leaks-count = moves
leaks-serious = slips or worse
leaks-per-game = { $unit } a game
leaks-share = share
leaks-baseline = phoenix room
leaks-cases = Cases: { $name }
leaks-more-cases = For the cases of one leak, give its key, as in --kind { $key }.
leaks-key = key
leaks-rates = Cost of 100 decisions, in { $unit }
leaks-decisions = decisions
leaks-all = all
leaks-turns-0 = turns 1-6
leaks-turns-1 = turns 7-12
leaks-turns-2 = turns 13+
leaks-while = while { $place }
leaks-games = games { $first }-{ $last }
leaks-game = game { $first }
leaks-progress = games
