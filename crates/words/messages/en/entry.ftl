entry-any-number-of-a-team = any number of a team can hold it
entry-at-most-of-a-team = at most { $most } of a team can hold it
entry-it-has-errors = it has errors
entry-it-is-banned = it is banned
entry-under-the-rule-set = Under the rule set { $name }, { $remark }.
entry-at-level = At level { $level }: { $stats }.
entry-then-the-party = ; then the party
entry-against = { $number }: { $name }against { $teams }{ $after }
entry-or = { " " }or{ " " }
entry-goes-through = { $party } goes through { $encounters }
entry-gains = gains { $levels }
entry-finds = finds
entry-rests = rests
entry-may-tend-its-wounds = may tend its wounds
entry-its-bag-holds = its bag holds
entry-it-is-an-enemy-team = it is an enemy's team
entry-it-is-fought-in = it is fought in { $fields }
entry-wins = wins
entry-loses = loses
entry-the-party-once = the party { $verb } once { $goal }
entry-no-enemy-is-left = no enemy is left
entry-with = , with
entry-phase-begins-once = phase { $number } begins once { $when }{ $with }
entry-it-brings = it brings { $member }
entry-it = it
entry-its = its
entry-the-other-monster = the other monster
entry-the-other-monster-2 = the other monster's
entry-the-user = the user
entry-the-user-2 = the user's
entry-the-target = the target
entry-the-target-2 = the target's
entry-their-own = their own
entry-count-count = { $count } { $count ->
        [1] turn
       *[other] turns
    }
entry-to = { $low } to { $high }
entry-for-each-stack = { $amount } for each stack
entry-1-of = 1/{ $parts } of { $whole }
entry-plus = { $whole } plus { $more }
entry-less = { $whole } less { $less }
entry-the-opposite-of = the opposite of { $whole }
entry-of = { $share } of { $whole }
entry-the-number-of-statuses = the number of { $whose } { $kind } statuses
entry-the-damage-that-has-taken = the { $category }damage that { $monster } has taken this turn
entry-its-hp-before-this-damage = its HP before this damage
entry-the-damage = the damage
entry-the-turn = the turn
entry-what-it-was = what it was
entry-the-hit-number = the hit's number
entry-the-number-of-hits = the number of hits
entry-the-number-of-its-allies = the number of its allies
entry-the-number-of-stacks = the number of stacks
entry-the-change-of-stage = the change of stage
entry-its-counter = its counter
entry-the-move-power = the move's power
entry-max-hp = { $whose } max HP
entry-hp = { $whose } HP
entry-level = { $whose } level
entry-monster-holds-what = { $monster } { $holds ->
        [yes] has
       *[no] does not have
    } { $what }
entry-and = and
entry-or-2 = or
entry-an-item = an item
entry-monster-holds-element = { $monster } { $holds ->
        [yes] is
       *[no] is not
    } { $element }
entry-the-move-the-flag = the move { $holds ->
        [yes] has
       *[no] does not have
    } the flag { $flag }
entry-in-play = { $field } { $holds ->
        [yes] is
       *[no] is not
    } in play
entry-on-side = { $monster } { $holds ->
        [yes] is
       *[no] is not
    } on { $whose } side
entry-the-hit-critical = the hit { $holds ->
        [yes] is
       *[no] is not
    } critical
entry-the-move-already-stopped = the move { $holds ->
        [yes] is
       *[no] is not
    } already stopped
entry-the-move = the move { $holds ->
        [yes] landed
       *[no] did not land
    }
entry-has = { $monster } has { $holds ->
        [yes] acted
       *[no] yet to act
    }
entry-charging = { $monster } { $holds ->
        [yes] is
       *[no] is not
    } charging
entry-move-is-involved = { $has_none ->
        [yes] no
       *[no] a
    } move is involved
entry-the-move-has-type = the move has { $has_none ->
        [yes] no
       *[no] a
    } type
entry-the-move-2 = the move
entry-the-status = the status
entry-the-field = the field
entry-the-move-is-strong-against = the move is strong against its target
entry-there-is-another-monster = there is another monster
entry-hp-whose = { $whose } HP { $relation } { $percent }%
entry-the-team-ai = the team's AI
entry-if-none-applies-chooses = { $rules }; if none applies, { $otherwise } chooses
entry-weight = { $rule } (weight { $weight })
entry-at-random = at random: { $rules }
entry-use-made-of = use { $name } made of { $parts }
entry-a-move = a move
entry-use = use { $name }
entry-any-move = any move
entry-switch-to = switch to { $name }
entry-anybody = anybody
entry-as-a-replacement-send-in = as a replacement, send in { $name }
entry-pass = pass
entry-going-by-the-value-of = , going by the { $end } value of { $formula }
entry-if = if { $condition },{ " " }
entry-of-hits-deal-damage = { $chance }% of hits deal ×{ $multiplier } damage
entry-product = product
entry-sum = sum
entry-its-allies = its allies'
entry-for-a-monster-the-of = for a monster, the { $how } of what { $whose } abilities, items, statuses and fields give
entry-it-is = it is { $formula }
entry-it-follows-the-list = it follows the list { $name }
entry-it-is-for-the-rule = it is for the rule set { $name }
entry-it-does-nothing = It does nothing.
entry-and-2 = { " " }and{ " " }
entry-base = { $types }; base { $stats }
entry-no-type = no type
entry-it-is-an-enemy-only = it is an enemy only
entry-tier = tier: { $tier }
entry-it-has = it has
entry-abilities = abilities:
entry-learns = learns
entry-is-immune-to = is immune to
entry-resists = resists
entry-is-weak-to = is weak to
entry-does-nothing-to = does nothing to
entry-is-weak-against = is weak against
entry-is-strong-against = is strong against
entry-takes-more-from = takes more from
entry-is-neutral-to-every-type = is neutral to every type
entry-it-is-the-species-base = it is the species' base value
entry-it-is-a-monster-maximum = it is a monster's maximum HP
entry-it-orders-the-turns = it orders the turns
entry-it-powers-moves-of-the = it powers moves of the category
entry-it-guards-against-moves-of = it guards against moves of the category
entry-a-move-costs = ; a move costs { $cost }
entry-a-monster-starts-with-of = a monster starts with { $start } of at most { $most }{ $cost }
entry-against-attack = { $attack } against { $defense }
entry-no-damage = no damage
entry-consumable = consumable
entry-move = move
entry-sort-noun = { $sort } { $noun }
entry-power = power { $power }
entry-never-misses = never misses
entry-accurate = { $percent }% accurate
entry-cooldown = cooldown { $turns }
entry-priority = priority { $priority }
entry-and-each-hit-may-miss = , and each hit may miss
entry-target = target: { $aim }
entry-it-hits-times = it hits { $hits } times{ $each }
entry-it-adds-to-the-chance = it adds { $share } to the chance of a critical hit
entry-its-type-is-worked-out = its type is worked out as it begins, by `{ $formula }`
entry-its-accuracy-as-it-begins = its accuracy as it begins is { $percent }
entry-its-later-hits-deal-what = its later hits deal what the first dealt
entry-it-ignores-the-type-chart = it ignores the type chart
entry-its-effectiveness-is = its effectiveness is { $times }
entry-it-ignores-of-the-target = it ignores { $percent }% of the target's defence
entry-out-of-reach = , out of reach
entry-unless = , unless { $condition }
entry-it-first-charges-for = it first charges for { $turns }{ $hidden }{ $unless }
entry-flags = flags:
entry-it-costs = it costs
entry-it-can-be-used-only = it can be used only if { $condition }
entry-it-takes-at-most-targets = it takes at most { $most } targets
entry-range = range { $range }
entry-it-covers = it covers { $cells }
entry-it-passes-parries-and-barriers = it passes parries and barriers
entry-it-winds-up-at-priority = it winds up at priority { $priority }
entry-if-condition = , if { $condition }
entry-it-is-a-pattern-made = it is a pattern, made of { $parts }{ $condition }
entry-terms = terms:
entry-natural-stages = natural stages:
entry-nothing-consumes-or-disables-it = nothing consumes or disables it
entry-until-it-is-removed = until it is removed
entry-for = for { $count } { $count ->
        [1] round
       *[other] rounds
    }
entry-for-the-rest-of-the = for the rest of the turn
entry-for-turns = for { $turns }
entry-it-stacks-up-to-times = { $duration }; it stacks up to { $most } times
entry-it-can-be-renewed = { $duration }; it can be renewed
entry-immune = immune:
entry-its-holder-can-use-no = its holder can use no move
entry-its-holder-cannot-use-a = its holder cannot use a move if { $condition }
entry-its-counter-starts-at = its counter starts at { $start }
entry-its-holder-cannot-switch = its holder cannot switch
entry-status-that-lasts = { $article } { $kind }status that lasts { $duration }
entry-its-holder-must-use-the = its holder must use the move that it keeps, at no PP
entry-it-draws-enemies-moves-to = it draws enemies' moves to its holder if `{ $formula }`
entry-it-draws-enemies-moves-to-its-holder = it draws enemies' moves to its holder
entry-its-holder-is-of-the = its holder is of the type { $types }
entry-its-holder-base-stats-are = its holder's base stats are
entry-it-takes-hits-in-its = it takes hits in its holder's place, until its counter is 0
entry-one-side = one side
entry-both-sides = both sides
entry-it-covers-reach = it covers { $reach } { $duration }
entry-it-replaces-any-other-field = it replaces any other field of the group { $group }
entry-the-slowest-acts-first = the slowest acts first
entry-damage = damage
entry-the-chance-to-hit = the chance to hit
entry-the-chance-of-a-critical = the chance of a critical hit
entry-the-critical-multiplier = the critical multiplier
entry-the-filling-of-action-bars = the filling of action bars
entry-becomes = { $what } becomes { $formula }
entry-items-do-nothing = items do nothing
entry-abilities-do-nothing = abilities do nothing
entry-a-move-cannot-be-used = a move cannot be used
entry-a-status-is-blocked = a status is blocked
entry-a-change-of-stage-is = a change of stage is blocked
entry-if-what = { $what } if { $condition }
entry-as = { " " }as { $form }
entry-on = , on { $column },{ $row }
entry-following-the-list = , following the list { $name }
entry-level-species = { $species }{ $form }, level { $level }{ $stats }{ $slot }{ $with }{ $list }: { $moves }
entry-from-to = from { $min } to { $max }
entry-at-least = at least { $min }
entry-at-most = at most { $max }
entry-banned = banned { $kind }:
entry-must-differ = must differ
entry-need-not-differ = need not differ
entry-a-team = a team's { $what } { $how }
entry-a-team-size-is = a team's size is { $size }
entry-species = species
entry-items = items
entry-each-side-chooses-its-leads = each side chooses its leads
entry-a-team-first-members-lead = a team's first members lead
entry-a-monster-level-is = a monster's level is { $levels }
entry-random-teams-are-at-level = random teams are at level { $level }
entry-any-number = any number
entry-of-a-team-can-hold = { $how_many } of a team can hold { $status }
entry-then = { " " }then{ " " }
entry-only-the-aim = only the aim
entry-the-aim-and-from-there = the aim, and from there { $cells }
entry-it-knows = it knows
entry-types = types:
entry-stats = stats:
entry-it-lasts = it lasts { $turns }
entry-it-leaves-when-its-summoner = it leaves when its summoner faints
entry-it-grants = it grants { $status }{ $stacks }{ $when }
entry-enemies-must-aim-at-its = enemies must aim at its holder
entry-its-holder-loses-its-turn = its holder loses its turn
entry-each-stack-cancels-a-hit = each stack cancels a hit
entry-hurts-each-turn-by = hurts each turn by
entry-heals-each-turn-by = heals each turn by
entry-is-a-barrier-of = is a barrier of
entry-each-stack = each stack { $verb } { $amount }
entry-to-the-of = { $amount } to the { $part } of { $stat }
entry-each-stack-adds = each stack adds { $bonuses }
entry-from-level = { $form } from level { $level }
entry-as-2 = { " " }as
entry-at = { $name } at { $level }{ $forms }
entry-forms = forms:
entry-it-unlocks = it unlocks
entry-when-the-battle-starts = when the battle starts
entry-when-it-enters = when it enters
entry-when-it-leaves = when it leaves
entry-at-the-start-of-its = at the start of its turn
entry-at-the-end-of-its = at the end of its turn
entry-before-it-moves = before it moves
entry-after-it-moves = after it moves
entry-when-it-hits = when it hits
entry-when-it-misses = when it misses
entry-when-it-is-about-to = when it is about to deal damage
entry-when-it-is-about-to-take-damage = when it is about to take damage
entry-when-it-deals-damage = when it deals damage
entry-when-it-takes-damage = when it takes damage
entry-when-it-is-healed = when it is healed
entry-when-it-gets-a-status = when it gets a status
entry-when-a-status-of-its = when a status of its ends
entry-when-it-gives-a-status = when it gives a status
entry-when-it-faints = when it faints
entry-when-it-knocks-a-monster = when it knocks a monster out
entry-when-an-ally-faints = when an ally faints
entry-when-an-enemy-faints = when an enemy faints
entry-when-it-is-revived = when it is revived
entry-when-an-ally-is-revived = when an ally is revived
entry-when-an-enemy-is-revived = when an enemy is revived
entry-when-a-field-begins = when a field begins
entry-when-a-field-ends = when a field ends
entry-when-a-move-is-aimed = when a move is aimed at it
entry-when-it-has-been-attacked = when it has been attacked
entry-when-an-ally-takes-damage = when an ally takes damage
entry-when-an-enemy-takes-damage = when an enemy takes damage
entry-when-an-ally-has-moved = when an ally has moved
entry-when-an-enemy-has-moved = when an enemy has moved
entry-when-it-runs-out-of = when it runs out of a resource
entry-at-the-start-of-a = at the start of a round
entry-before-it-acts = before it acts
entry-after-it-acts = after it acts
entry-at-the-end-of-a = at the end of a round
entry-after-a-round = after a round
entry-as-its-move-begins = as its move begins
entry-while-it-charges = while it charges
entry-when-it-takes-a-critical = when it takes a critical hit
entry-when-it-is-about-to-get-a = when it is about to get a status
entry-for-the-hp-that-is = for the HP that is drained from it
entry-for-its-power-on-a = for its power on a target
entry-for-the-defence-that-it = for the defence that it meets
entry-when-a-hit-lands-or = when a hit lands or is parried
entry-when-it-is-done-with = when it is done with a target
entry-for-the-chance-of-a = for the chance of a status that it gives
entry-for-its-chance-to-get = for its chance to get a status
entry-for-what-the-stacks-that = for what the stacks that it gives keep
entry-for-its-move-priority = for its move's priority
entry-for-its-chance-to-hit = for its chance to hit
entry-for-the-chance-to-hit = for the chance to hit it
entry-for-its-chance-of-a = for its chance of a critical hit
entry-for-the-chance-of-a-critical-hit = for the chance of a critical hit on it
entry-when-its-target-is-immune = when its target is immune
entry-when-a-stage-of-its = when a stage of its changes
entry-for-the-healing-that-it = for the healing that it gets
entry-for-a-change-of-its = for a change of its stages
entry-for-the-strength-of-a = for the strength of a status on it
entry-for-the-strength-of-a-field-on = for the strength of a field on it
entry-itself = itself
entry-the-target-of-that-move = the target of that move
entry-its-allies-2 = its allies
entry-its-team = its team
entry-every-enemy = every enemy
entry-everyone = everyone
entry-a-random-enemy = a random enemy
entry-a-random-ally = a random ally
entry-the-weakest-of-its-team = the weakest of its team
entry-the-weakest-enemy = the weakest enemy
entry-the-healthiest-enemy = the healthiest enemy
entry-its-whole-team = its whole team
entry-its-weakest-teammate = its weakest teammate
entry-its-fainted-allies = its fainted allies
entry-a-random-fainted-ally = a random fainted ally
entry-for-each-monster-on-the = for each monster on the other side
entry-for-every-monster = for every monster
entry-if-2 = if { $condition }
entry-chance = { $percent }% chance
entry-once-a-battle = once a battle
entry-at-most-times-a-battle = at most { $limit } times a battle
entry-nothing = nothing
entry-something-unknown = something unknown
entry-something-unnamed = something unnamed
entry-for-2 = { " " }for { $turns }
entry-at-counter = { " " }at counter { $counter }
entry-chance-percent = { " " }({ $percent }% chance)
entry-statuses = { $kind } statuses
entry-statuses-2 = statuses
entry-every-stack = every stack
entry-a-stack = a stack
entry-stacks = { $count } stacks
entry-the-last-move-of = the last move of{ " " }
entry-a-random-move-of = a random move of{ " " }
entry-the-strongest-move-of = the strongest move of{ " " }
entry-this-move = this move
entry-the-last-move-of-target = the last move of { $target }
entry-the-move-that-it-last = the move that it last saw { $target } use
entry-a-random-move-of-target = a random move of { $target }
entry-a-random-move-that-can = a random move that { $target } can still use
entry-a-random-move-of-the = a random move of the game
entry-that-lacks-the-flag = { " " }that lacks the flag { $flag }
entry-its-stages = its stages
entry-its-statuses-with-the-flag = its statuses with the flag { $flag }
entry-passing-on = , passing on { $passed }
entry-switches-out = switches { $target } out{ $passed }
entry-uses = uses { $name }
entry-turns-this-move-into = turns this move into { $name }
entry-sets-of-to = sets { $stat } of { $target } to { $amount }
entry-that-stat = that stat
entry-the = the { $stat }
entry-strikes-with-power = strikes { $target } with power { $power }{ $element }
entry-as-element = , as { $element }
entry-on-target = { " " }on { $target }
entry-in-place-of-any-status = , in place of any status that is in its way
entry-gives = gives { $target } { $status }{ $kept }{ $amounts }{ $replaces }
entry-with-the-flag = { " " }with the flag { $flag }
entry-rids-of = rids { $target } of { $statuses }{ $flag }
entry-copies = copies
entry-moves = moves
entry-up-to = up to { $count }{ " " }
entry-from-to-verb = { $verb } { $count }{ $statuses } from { $target } to { $receiver }
entry-its-stat = its { $stat }
entry-the-of = the { $stat } of { $target }
entry-by = { $verb } { $whose } by { $by } { $by ->
        [1] stage
       *[other] stages
    }
entry-the-cooldowns-of-by = { $verb } the cooldowns of { $which }{ $target } by { $by }
entry-the-pp-of-by = { $verb } the PP of { $which }{ $target } by { $by }
entry-takes-of-from = takes { $stacks } of { $status } from { $target }
entry-takes-of-from-and-hurts = takes { $stacks } of { $status } from { $target }{ $chain }, and hurts by { $amount }
entry-and-each-neighbour-in-a = { " " }and each neighbour in a chain
entry-gives-the-type-of-the = gives { $target } the type of the move
entry-uses-up-its-item = uses up its item
entry-says = says { $text }
entry-sets = sets { $field }{ $side }{ $amounts }
entry-ends-the-fields-of-the = ends the fields of the group { $group }
entry-ends = ends { $field }{ $side }
entry-every-field = every field
entry-its-first-move = its first move
entry-the-same-move = the same move
entry-uses-2 = uses
entry-has-use = has { $monster } use
entry-at-power = { " " }at { $percent }% power
entry-at-the-end-of-this = at the end of this turn
entry-at-the-end-of-the = at the end of the next turn
entry-after-counting-this-one = after { $turns }, counting this one
entry-on-its-side = { " " }on its side
entry-on-the-enemy-side = { " " }on the enemy's side
entry-on-both-sides = { " " }on both sides
entry-whose-stat = { $whose } { $stat }
