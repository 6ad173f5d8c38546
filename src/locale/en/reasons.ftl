# Why one move beats another. `this` is the move that a reason speaks for, and `that` the other.

# The moves, as a sentence names them.
subject-discard = discarding { $tile }
subject-call = { $meld } (discarding { $tile })
subject-abort = aborting
subject-riichi = riichi with { $tile }
subject-dama = dama with { $tile }
subject-north = setting North aside
subject-pass = passing
subject-win = taking the win
sentence = { $text }.
drawback = on the other side, { $text }

threat-riichi = the { $role ->
    [dealer] dealer's riichi
   *[other] riichi
} { $side }
threat-melds = the { $role ->
    [dealer] dealer's{" "}
   *[other] {""}
}{ $count ->
    [one] meld
   *[other] { $count } melds
} { $side }
threat-dama = { $role ->
    [dealer] the dealer's
   *[other] a
} quiet hand { $side }
reason-in-riichi = you face { $threat }
side-left = on the left
side-across = across
side-right = on the right
cover-genbutsu = genbutsu
cover-just-passed = safe for now, having just passed
cover-honour = an honour with { $count } unseen
cover-no-run = a tile that no run can take, with { $count } unseen
cover-suji = suji
cover-wall = behind a wall of all four { $tile }
cover-their-suit = in the suit of their melds
cover-one-chance = one-chance, with one { $tile } unseen
cover-half-suji = only half suji
cover-terminal = a terminal with no suji
cover-no-suji = not suji
cover-middle = a middle tile with no suji on either side
reason-safety = against { $threat }, { $ours } is { $safe }, and { $theirs } is { $risk }
reason-safety-of-pass = { $that } takes a risk: against { $threat }, { $theirs } is { $risk }
reason-safety-of-north = a North can be won on as it is set aside: against { $threat } it is { $risk }, and { $ours } is { $safe }
reason-risk = against { $threat }, { $theirs } is { $risk }
reason-safe-tile = { $this } keeps { $tile } ({ $count } unseen) as a safe tile for later
stake-ready = a ready hand with { $count } live { $count ->
    [one] tile
   *[other] tiles
} and { $dora } dora
stake-far = a { $shanten } hand with { $dora } dora
reason-worth-it = { $hand } is worth the risk here
reason-not-worth-it = { $hand } is not worth the risk here

shape-run = the run { $tiles }
shape-triplet = the triplet of { $tiles }
shape-two-sided = the two-sided { $tiles }
shape-pair = the pair of { $tiles }
shape-closed = the closed shape { $tiles }
shape-edge = the edge shape { $tiles }
wait-two-sided = the two-sided { $tiles } ({ $live })
wait-pair = two pairs, { $tiles } ({ $live })
wait-closed = a closed { $tiles } ({ $live })
wait-edge = an edge { $tiles } ({ $live })
wait-single = a single { $tiles } ({ $live })
wait-many = { $tiles } ({ $live })
wait-live = { $count } live
wait-live-but = { $count } live, with no yaku on { $tiles }
triplet-yaku = a { $yaku } triplet
pays-on = { $points } on { $tiles }
pays-on-with = { $points } on { $tiles } ({ $yaku })
payout-ron = { $list } by ron
payout-some-ron = { $list } by ron, with no yaku to ron on { $tiles }
payout-no-yaku = { $list } by self-draw, with no yaku to ron
payout-furiten = { $list } by self-draw only, being furiten
payout-none = nothing, with no tile left that wins
reaches-place = { $tiles } leaves you { $best }
reaches-places = { $tiles } leaves you { $best } at best ({ $least } at worst)
reaches-and-plays-on = { $text } (the game may go on)
role-guest-wind = a lone guest wind ({ $count } unseen)
role-yakuhai = a lone yakuhai ({ $count } unseen)
role-north = a dora once it is set aside
role-no-run = a lone terminal that can make no run ({ $count } unseen)
role-overlapped = a lone terminal whose runs { $tile } already takes
role-terminal = a lone terminal
role-outer = a lone 2 or 8
role-inner = a middle tile, which can grow a two-sided shape
role-lone-inner = a lone middle tile
role-part = part of { $block }
reason-shanten = { $this } leaves the hand { $ours }, and { $that } leaves it { $theirs }
reason-breaks = { $that } breaks { $block } and leaves the hand { $theirs }, where { $this } leaves it { $ours }
reason-ready = unlike { $that }, { $this } leaves the hand ready: it waits on { $ours }, and pays { $pays }
reason-waits = { $this } leaves a wait on { $ours }, and { $that } on { $theirs }
reason-furiten = { $that } leaves the hand furiten, so that it cannot ron
reason-ready-for-draw = with { $count } { $count ->
    [one] draw
   *[other] draws
} left, being ready earns the payment at a draw
reason-useful = { $this } leaves { $ours } useful tiles against { $theirs }, taking { $more } as well
reason-useful-keeping = { $this } keeps { $block }, for { $ours } useful tiles against { $theirs } ({ $more } as well)
reason-step-back = { $this } steps back, to { $ours } useful tiles where { $that } leaves { $theirs }
reason-good-draws = { $this } gets a good wait from { $ours } tiles, and { $that } from { $theirs }
reason-upgrades = { $this } leaves { $ours } tiles that improve the shape, against { $theirs }
reason-spare = { $ours } is { $spare }, while { $theirs } is { $needed }
reason-seven-pairs-wait = for seven pairs, { $tile } ({ $count } unseen) makes a better wait than { $ours }, which the others can use
reason-no-progress = { $that } brings the hand no nearer: it is { $shanten } either way

reason-dora = { $this } keeps { $ours } dora against { $theirs }
reason-north = { $this } draws a replacement before any tile has to go, and makes { $ours } dora against { $theirs }
reason-north-thrown = { $this } draws a replacement and makes { $ours } dora, where discarding it draws nothing and leaves { $theirs }
reason-riichi-later = the hand stays ready, so riichi can still follow the replacement
reason-ends-ippatsu = if the North passes, it ends the ippatsu of { $threat }
reason-takes-dora = { $this } leaves a place for the dora { $tile }, and { $that } does not
reason-yaku-ready = { $this } leaves the hand ready for { $yaku }, which { $that } gives up
reason-yaku-kept = { $this } keeps { $yaku } in reach ({ $ours } for it), which { $that } gives up
reason-yaku-nearer = { $this } leaves { $yaku } nearer: { $ours } for it, against { $theirs }
reason-melds-yaku = { $this } makes sure of { $yaku }, so the hand is free to call
reason-no-yaku = { $that } leaves an open hand with no yaku on its way
reason-closed = { $this } keeps the hand closed, and riichi with it
reason-riichi = on { $wait }, { $this } pays { $ours }, before ura dora; { $that } pays { $theirs }
reason-dama = on { $wait }, { $this } gives no warning and already pays { $ours }; { $that } pays { $theirs }, before ura dora
reason-dama-improving = { $this } can still change its wait, { $wait }, and { $count } tiles would widen it; { $that } pays { $theirs }, before ura dora
reason-dama-plain = on { $wait }, { $this } risks no stick and can still fold; { $that } pays { $theirs }, before ura dora
reason-pays = after { $this } the hand pays { $ours }; after { $that }, { $theirs }
reason-reaches = in the last hand, after { $this }, a win on { $ours }
reason-reaches-alike = in the last hand, either way, a win on { $ours }
reason-reaches-further = in the last hand, after { $this }, a win on { $ours }; after { $that }, a win on { $theirs }
reason-safe-wait = { $this } waits quietly on { $tiles }, which { $count ->
    [one] is
   *[other] are
} genbutsu to { $threat } and so may be thrown
reason-can-fold = after riichi there is no folding to { $threat }
reason-kan = the kan draws a tile and turns a new dora
reason-redeal = aborting trades a { $shanten } hand for a new deal
reason-no-kan = a kan turns a new dora for the others too

standing-last = in the last hand
standing-next-to-last = with one hand after this
standing-early = with { $count } hands after this
standing-first = { $when } you lead by { $ahead }, and holding first counts for more than points
standing-between = { $when } you are { $place }, { $behind } behind and { $ahead } ahead, and the place counts for more than points
standing-bottom = { $when } you are { $place } by { $behind }, and getting out of last counts for more than points

reason-danger = { $this } deals in { $ours } of the time, against { $theirs }
reason-loss = a deal-in with { $this } costs about { $ours }, against { $theirs }
reason-win = { $this } wins { $ours } of the time, against { $theirs }
reason-mean-win = a win after { $this } averages { $ours }, against { $theirs }
reason-tenpai = { $this } ends in tenpai { $ours } of the time, against { $theirs }
reason-takes-win = taking the win is worth more than playing on
reason-judgement = no single fact accounts for the lead, which is the network's judgement
reason-searched = no single fact accounts for the lead, which comes from counting every draw
reason-level = the two are all but level
reason-rule-of-thumb = { $this } comes first by a rule of thumb
reason-not-weighed = this player does not weigh { $that }
reason-repeated = this is the same choice as at { $at }, and is judged only there
