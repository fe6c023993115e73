//! The kinds of event in a battle's log, and the keys of each besides `event`, `turn`, `cause` and `text`.

use crate::words;

words!(LogEvent "log event" exact_case => keys: &'static [&'static str] {
    Turn "turn" &["actor", "extra", "time"], "A round or a turn begins; `time` is its action value.";
    Prompt "prompt" &["side", "actor", "moves", "choice", "state"], "A side makes a choice.";
    Enter "enter" &["monster", "cell", "source"], "It enters the field: on a board at `cell`, and as a summon of `source`.";
    Leave "leave" &["monster", "forced"], "It leaves by a switch, or as a summon that is over.";
    Wait "wait" &["monster", "status"], "It does nothing, or loses its turn to a status.";
    Unusable "unusable" &["monster", "move"], "Its move could no longer be used when its turn came.";
    Charge "charge" &["monster", "move"], "It charges a move.";
    Move "move" &["monster", "move", "of"], "It uses a move; `of` has the parts of a derived one.";
    Cancel "cancel" &["monster", "move"], "A trigger stops its move.";
    Block "block" &["monster", "field"], "A field stops its move, or a status or a change of stage on it.";
    Fail "fail" &["monster"], "A move or a status comes to nothing.";
    Miss "miss" &["monster", "source", "out_of_reach"], "A move misses it.";
    Matchup "matchup" &["monster", "multiplier"], "The type chart changes a hit on it.";
    Crit "crit" &["monster"], "A hit on it is critical.";
    HitType "hit_type" &["monster", "hit_type"], "A hit on it is of a special type.";
    Damage "damage" &["monster", "amount", "absorbed", "hp", "source", "move"], "It loses HP or shield.";
    Heal "heal" &["monster", "amount", "hp", "source", "move"], "It regains HP.";
    Shield "shield" &["monster", "amount"], "It gains a shield.";
    Faint "faint" &["monster", "source", "move"], "It faints.";
    Revive "revive" &["monster", "hp", "source", "move"], "It is revived.";
    ReviveBlocked "revive_blocked" &["monster"], "It can no longer be revived.";
    Status "status" &["monster", "status", "stacks", "counter", "move"], "It gets a status, which may keep a `move`.";
    StatusEnd "status_end" &["monster", "status"], "A status of its ends.";
    Stage "stage" &["monster", "stat", "change"], "A stage of its changes, or can go no further.";
    StagesCopied "stages_copied" &["monster", "source"], "It takes on another's stages.";
    Gauge "gauge" &["monster", "change"], "Its action bar is moved.";
    Cooldown "cooldown" &["monster", "change", "move"], "Its cooldowns change, or that of one move.";
    Pp "pp" &["monster", "change", "move"], "An effect changes the PP of a move of its.";
    Type "type" &["monster", "type"], "It changes its type.";
    Reflect "reflect" &["monster", "move"], "It turns a move on its user.";
    ItemUsed "item_used" &["monster", "item"], "Its item is used up.";
    ExtraTurn "extra_turn" &["monster"], "It earns an extra turn.";
    Field "field" &["field", "side", "stacks"], "A field is set.";
    FieldEnd "field_end" &["field", "side"], "A field ends.";
    Round "round" &["round"], "A round of several actions begins.";
    Resource "resource" &["monster", "resource", "change", "amount"], "A resource of its changes; `amount` is what it now has.";
    Counter "counter" &["monster", "status", "counter"], "The counter of a status of its changes.";
    Roll "roll" &["purpose", "roll", "under", "supplied"], "Under `--explain`, or if a referee `supplied` it, a die: a chance from 0 to 1 passes if `roll` is `under` it.";
    WorkedOut "terms" &["monster", "amount", "terms", "steps"], "Under `--explain`, the damage formula's terms for a hit on it, and any steps that were taken around that formula.";
    Modify "modify" &["monster", "reason", "by", "from", "to"], "An entry of its changes a value, and gives a reason.";
    Adjust "adjust" &["monster", "value", "from", "to"], "The entry in `cause` changes a number, such as the damage of a hit; `value` says which.";
    Parry "parry" &["monster", "status"], "A status of its cancels a hit.";
    Stacks "stacks" &["monster", "status", "change", "stacks"], "It loses stacks of a status.";
    Tick "tick" &["monster", "status", "amount"], "The stacks of a status are about to hurt or heal it.";
    Grant "grant" &["monster", "status", "stacks", "by"], "An ability, an item or a field gives it a status.";
    Speed "speed" &["monster", "speed", "left"], "Under `action_value`, a new speed changes the time that it has left to wait.";
    Decoy "decoy" &["monster", "status", "amount", "left"], "A decoy of its takes a hit.";
    StagesCleared "stages_cleared" &["monster"], "Its stages go back to 0.";
    Stat "stat" &["monster", "stat", "from", "to"], "An effect stores a new value for a stat of its.";
    TypesCopied "types_copied" &["monster", "source"], "It takes on another's types.";
    Transform "transform" &["monster", "source"], "It takes on another's types, stats, stages and moves.";
    MoveCopied "move_copied" &["monster", "move", "replaces"], "It knows a move in place of one of its own.";
    ItemTaken "item_taken" &["monster", "item", "source"], "It gets another's item.";
    Redirect "redirect" &["monster", "status", "move"], "A status of its draws a move to it.";
    Override "override" &["monster", "what", "id", "from", "to", "reason"], "A referee sets its `hp`, or a `resource`, a `stage`, a `status` or its `item`.";
    Encounter "encounter" &["encounter", "name", "team", "monsters", "state"], "In a campaign, an encounter begins. `encounter` counts from 1, and `monsters` are its enemies.";
    Phase "phase" &["phase", "name"], "A phase of an encounter begins.";
    Goal "goal" &["winner"], "An encounter's `win` or `lose` holds.";
    EncounterEnd "encounter_end" &["encounter", "winner", "ending"], "In a campaign, an encounter ends.";
    Interlude "interlude" &["levels", "rewards", "rest", "state"], "Between two encounters, the party gains levels, gets rewards and rests.";
    Message "message" &[], "A line of the setup's own.";
    End "end" &["winner", "turns", "ending", "state"], "The battle ends.";
});

impl LogEvent {
    /// Whether it only explains other events, so that a battle is the same with or without it.
    pub fn is_commentary(self) -> bool {
        matches!(self, Self::Message | Self::Adjust)
    }
}
