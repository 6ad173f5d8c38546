# What the web app says.

tab-discard = Discard
tab-games = Review
tab-leaks = Leaks
tab-practice = Practice
tab-play = Play
tabs = Jobs
language = Language
theme = Light or dark
working = Working…
retry = Try again
cancel = Cancel
close = Close
stop = Stop
site-tenhou = Tenhou
site-soul = Mahjong Soul
offline = oshihiki does not answer. Is it still running?

field-hand = Hand
field-meld = Melds
field-closed-kan = Closed kans
field-dora = Dora
field-indicator = Indicators
field-seen = Other tiles seen
field-river = River: { $who }
field-open = Melds: { $who }
field-offer = Tile on offer
field-offerer = Offered by
field-rules = Game
field-own-norths = Norths aside
field-norths = Norths: { $who }
field-round = Round
field-kyoku = Hand number
field-wind = Seat
field-turn = Turn
field-wall = Tiles in the wall
field-honba = Counters
field-sticks = Sticks
field-scores = { $count ->
    [3] Scores, from East to West
   *[other] Scores, from East to North
}
field-prizes = Prizes
field-length = Length
length-half = East and south
length-east = East only
more-table = Melds, rivers, riichi and offers
more-scores = Scores and stakes
palette = Add to: { $field }
remove-tile = Remove { $tile }
mark-riichi = Riichi tile
mark-tsumogiri = From the draw
mark-aside = A north set aside
undo = Undo
clear = Clear
example = Example
position-empty = Click tiles, or type a hand such as { $count ->
    [3] 119m406p789s11223z
   *[other] 123m406p789s11223z
}. m is characters, p circles, s bamboo, z honours, and 0 a red five.
walk-discard = Click a tile to discard it and walk on.
walk-riichi = Click the tile to declare riichi with.
walk-end = No draw is left to walk on to.
walk-draw = Click the next draw, here or in the palette:
simulate = Simulate
chart-title = Chance of winning by turn, with the same tiles
places-title = Chance of each place
play-out = Play it out
open-position = Open as a position

drop-here = Drop logs, a folder or an archive here
drop-formats = Tenhou, Mahjong Soul and mjai logs. They stay on this machine.
choose-files = Choose files
choose-folder = Choose a folder
paste-hint = Or paste Tenhou links, or a log
add = Add
encoding = Encoding
upload-stopped = Stopped. The files that were read to their end are kept.
reading-files = Reading file { $done } of { $total }; { $games ->
    [one] { $games } game
   *[other] { $games } games
} so far
added-games = { $count ->
    [0] No game was added.
    [one] { $count } game was added.
   *[other] { $count } games were added.
}
replaced-games = { $count ->
    [one] { $count } game was replaced by a better copy.
   *[other] { $count } games were replaced by better copies.
}
known-games = { $count ->
    [one] { $count } game was here already.
   *[other] { $count } games were here already.
}
restored-practice = Your practice is restored.
restored-play = The game in play is restored.
restored-me = Your names are restored.
cut-off = cut off
has-faults = { $count ->
    [one] The log has a fault: { $first }
   *[other] The log has faults. The first: { $first }
}
damaged-hint = Add the game again to repair it, or delete it.
your-games = Your games
search-games = Search players, rooms, dates and files
filter-players = Players
filter-place = My place
filter-room = Room
filter-all = All
filter-mine = Any of mine
games-found = { $count } of { $total ->
    [one] { $total } game
   *[other] { $total } games
}. Choose a player to review.
added-on = Added { $date }
room-bots = Against bots
own-place = You: { $place }
i-am = I am
choose-name = Choose your name
another-name = Add another name
forget-name = I am not { $name }
this-is-me = This is me
switch-player = Player to review
no-games = No games yet.
show-more = Show more
export = Export everything
delete = Delete
confirm-delete = Delete { $name }?
choose-player = Whose games?
search-players = Search players
more-players = And { $count } more, which the search finds.
player-games = { $count ->
    [one] { $count } game
   *[other] { $count } games
}
reviewing-games = Reviewing game { $done } of { $total }

practice-source = Problems
practice-fresh = Fresh, for four
practice-fresh-three = Fresh, for three
practice-own = My mistakes
practice-kind = Kind
topic-any = Any
topic-efficiency = Efficiency
topic-defence = Push or fold
topic-riichi = Riichi or dama
topic-call = Calls
topic-north = Norths
practice-right = right
practice-wrong = missed
practice-streak = in a row
practice-waiting = to come back
practice-ask = What would you do?
practice-again = You missed this one before.
practice-was-right = Right.
practice-was-wrong = Not this time. It will come back.
practice-next = Next problem
practice-none = No mistakes of this kind are left. They come from your games: add some under Review, and say there who you are.
practice-origin = See it in the game

pick-discard = Now pick the discard.
tile-means-dama = A tile picked without Riichi stays dama.

play-title = A game against bots
play-about = The game is saved after each move. Review it when it ends.
play-new = { $count ->
    [3] New game for three
   *[other] New game for four
}
play-hints = Hints
play-your-move = Your move.
play-go-on = Go on
play-review = Review this game
play-over = The game is over.
play-leave = Give up
confirm-leave = Give up this game?
