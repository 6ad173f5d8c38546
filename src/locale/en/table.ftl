# The table, and the moves made at it.

list-and = { $items } and { $last }
list-comma = ,{" "}
between-sentences = {" "}

wind-east = East
wind-south = South
wind-west = West
wind-north = North
who-self = self
who-left = left
who-across = across
who-right = right
place-1 = 1st
place-2 = 2nd
place-3 = 3rd
place-4 = 4th
round = { $wind } { $number }
round-with-honba = { $round }, { $honba } { $honba ->
    [one] counter
   *[other] counters
}
seat-name = { $name } (seat { $seat })

honour-1 = East
honour-2 = South
honour-3 = West
honour-4 = North
honour-5 = haku
honour-6 = hatsu
honour-7 = chun
red-five = red { $tile }

shanten-complete = complete
shanten-tenpai = tenpai
shanten = { $count }-shanten

meld-chi = chi { $tiles }
meld-pon = pon { $tiles }
meld-open-kan = open kan { $tiles }
meld-added-kan = added kan { $tiles }
meld-closed-kan = closed kan { $tiles }
move-discard = discard { $tile }
move-then = { $name }, discard { $tile }
move-riichi = riichi
move-dama = dama
move-north = set North aside
move-win = win
move-nine-terminals = nine terminals
move-pass = pass
move-stand = as it is
move-folding = { $name } (fold)
row-stance = { $tile } { $stance }

draw-exhaustive = exhaustive draw
draw-nagashi = nagashi mangan
draw-nine-terminals = nine terminals
draw-four-winds = four winds
draw-four-riichi = four riichi
draw-four-kans = four kans
draw-triple-ron = triple ron
draw-penalty = penalty
draw-unknown = draw
draw-declared = { $draw }, declared by { $name }
draw-tenpai = { $draw }; tenpai: { $names }
wins-by-tsumo = { $name } wins by tsumo on { $tile }
wins-by-ron = { $name } wins by ron on { $tile } from { $loser }
