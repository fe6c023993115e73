list-and = { $others } and { $last }
side = Player { $number }
count-turn = { $count } { $count ->
        [1] turn
       *[other] turns
    }
count-round = { $count } { $count ->
        [1] round
       *[other] rounds
    }
count-action = { $count } { $count ->
        [1] action
       *[other] actions
    }
count-stack = { $count } { $count ->
        [1] stack
       *[other] stacks
    }
count-stage = { $count } { $count ->
        [1] stage
       *[other] stages
    }
count-strike = { $count } { $count ->
        [1] strike
       *[other] strikes
    }
count-level = { $count } { $count ->
        [1] level
       *[other] levels
    }
count-rule = { $count } { $count ->
        [1] rule
       *[other] rules
    }
count-encounter = { $count } { $count ->
        [1] encounter
       *[other] encounters
    }
count-error = { $count } { $count ->
        [1] error
       *[other] errors
    }
count-warning = { $count } { $count ->
        [1] warning
       *[other] warnings
    }
language-name = English
