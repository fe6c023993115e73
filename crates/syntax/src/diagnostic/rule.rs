//! The stable name and the severity of every rule.

use serde::Serialize;

/// How much a finding matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Severity {
    /// Stops the setup, or one team, from running.
    Error,
    /// The setup runs, but probably not as its author meant.
    Warning,
    /// Worth knowing.
    Note,
}

impl Severity {
    /// The word used in output: `error`, `warning` or `note`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Error => "error",
            Self::Warning => "warning",
            Self::Note => "note",
        }
    }
}

macro_rules! rules {
    ($($variant:ident $name:literal $severity:ident $summary:literal,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub enum Rule { $(#[doc = $summary] $variant,)* }

        impl Rule {
            pub const ALL: &[Self] = &[$(Self::$variant,)*];

            pub fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            pub fn named(name: &str) -> Option<Self> {
                Self::ALL.iter().copied().find(|rule| rule.name() == name)
            }

            pub fn severity(self) -> Severity {
                match self { $(Self::$variant => Severity::$severity,)* }
            }

            pub fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary,)* }
            }
        }
    };
}

rules! {
    MissingFile "missing-file" Error "The rules, types, species or moves file is absent, or a book that a game needs.",
    MissingOptionalFile "missing-optional-file" Warning "The abilities or items file is absent, or the book of traits, species or bonuses.",
    FileTooLarge "file-too-large" Error "A file is over the size limit.",
    InvalidEncoding "invalid-encoding" Error "A file is not text in UTF-8, or in UTF-16 with a byte-order mark.",
    JsonSyntax "json-syntax" Error "A file is not JSON, even allowing comments and trailing commas.",
    TeamSyntax "team-syntax" Error "A line of a team in text form cannot be read.",
    NestingTooDeep "nesting-too-deep" Error "A file or a formula is nested past the limit.",
    RepeatedKey "repeated-key" Error "An object has the same key twice.",
    MissingKey "missing-key" Error "A required key is absent.",
    UnknownKey "unknown-key" Warning "A key means nothing where it stands.",
    WrongType "wrong-type" Error "A value is of the wrong JSON type.",
    UnknownChoice "unknown-choice" Error "A value is not one of the words that its key takes.",
    UnknownColor "unknown-color" Warning "A type's colour is not one of the named colours.",
    OutOfRange "out-of-range" Error "A number is outside the range that its key takes.",
    ConflictingKeys "conflicting-keys" Error "Two settings contradict each other.",
    EmptyList "empty-list" Error "A list that a battle needs is empty.",
    InvalidId "invalid-id" Error "An id is blank, reserved, or not a simple name where one is needed.",
    RepeatedId "repeated-id" Error "Two entries have the same id.",
    UnknownId "unknown-id" Error "A reference names an entry that does not exist.",
    FormulaSyntax "formula-syntax" Error "A formula cannot be parsed.",
    UnknownVariable "unknown-variable" Error "A formula reads a name that does not exist.",
    UnknownFunction "unknown-function" Error "A formula calls a function that does not exist.",
    UnavailableName "unavailable-name" Error "A formula uses a variable or function that is not available in that key or event.",
    WrongArgumentCount "wrong-argument-count" Error "A function is given too few or too many arguments.",
    TypeMismatch "type-mismatch" Error "A formula uses text or a monster where it needs a number.",
    DiceNotAllowed "dice-not-allowed" Error "A formula rolls dice where its value must not vary.",
    FormulaCycle "formula-cycle" Error "A named formula calls itself.",
    UnknownIdInFormula "unknown-id-in-formula" Warning "A formula tests for an id that does not exist.",
    WrongArgumentType "wrong-argument-type" Warning "A battle function is given the wrong kind of value, or its arguments are swapped.",
    MismatchedComparison "mismatched-comparison" Warning "A formula compares values of different kinds.",
    WrongFieldScope "wrong-field-scope" Warning "A formula reads a side field as a global one, or the reverse.",
    UnknownPlaceholder "unknown-placeholder" Warning "A message has a placeholder that does not exist.",
    UnfilledPlaceholder "unfilled-placeholder" Warning "A message has a placeholder that is never filled in its place.",
    MissingBaseStat "missing-base-stat" Error "A species has no base value for a stat.",
    RepeatedEntry "repeated-entry" Warning "A species lists a type, ability or move twice, or a rule set a ban.",
    MissingImage "missing-image" Warning "A species' image file does not exist.",
    ShadowedStat "shadowed-stat" Warning "A stat has the id of a built-in monster field.",
    TooFewSpecies "too-few-species" Warning "The species clause or a rule set leaves too few species for the smallest team.",
    EventNotForMoves "event-not-for-moves" Error "A move's trigger listens to an event that moves do not have.",
    NonDamagingAttack "non-damaging-attack" Error "An `attack` effect has no damaging category.",
    IneffectiveSetting "ineffective-setting" Warning "A setting does nothing, given the settings around it.",
    IneffectiveEffect "ineffective-effect" Warning "An effect does nothing where it stands.",
    IllegalChoice "illegal-choice" Error "A battle script makes a choice that is not on offer, or runs out.",
    InvalidTest "invalid-test" Error "A test cannot be run, or could never fail.",
    IllegalTeam "illegal-team" Error "A team breaks the game's rules.",
    ConstantCondition "constant-condition" Warning "A condition is never true, or always, given the bounds of what it reads.",
    ContradictoryCondition "contradictory-condition" Warning "One part of a condition settles another.",
    ChainedComparison "chained-comparison" Warning "The result of one comparison is compared again, as in `a < b < c`.",
    DivisionByZero "division-by-zero" Warning "A divisor is always zero.",
    RoundsToNothing "rounds-to-nothing" Warning "An effect's amount always rounds down to nothing.",
    UnaffordableMove "unaffordable-move" Warning "A move costs more than any monster can have.",
    FractionForPercent "fraction-for-percent" Warning "A fraction stands where a percentage belongs.",
    PercentForFraction "percent-for-fraction" Warning "A percentage stands where a fraction or a multiplier belongs.",
    NegativeMultiplier "negative-multiplier" Warning "A multiplier is below zero.",
    AlwaysAbsent "always-absent" Warning "`other`, `target` or `move` is used where there never is one.",
    DisabledByRules "disabled-by-rules" Warning "A key or an effect is switched off by the rules.",
    IgnoredInput "ignored-input" Warning "The damage, hit or stat formula ignores something that the game provides for it.",
    HarmToOwner "harm-to-owner" Warning "A harmful reaction names no target, and so lands on its owner.",
    WrongSide "wrong-side" Warning "An entry helps the enemy, or only harms its own side.",
    DoesNothing "does-nothing" Warning "A move, an ability, an item, a status or a field can do nothing.",
    NeverFires "never-fires" Warning "A trigger waits for an event that cannot happen in this game, or has no chance.",
    NeverGiven "never-given" Warning "Something tests for or removes what nothing in play gives.",
    UnreachableRule "unreachable-rule" Warning "A rule of a priority list can never fire.",
    AbsurdNumber "absurd-number" Warning "A number is far outside what its key measures, or far from all others of its kind.",
    ReversedFormula "reversed-formula" Warning "A formula of the rules falls where it should rise, or the reverse.",
    EndlessEffect "endless-effect" Warning "An entry stops every move, stops all damage or revives its owner, and nothing ends that.",
    EndsTooSoon "ends-too-soon" Warning "A status or a field is over before it can act.",
    TriggerLoop "trigger-loop" Warning "Triggers set one another off, with nothing to stop them.",
    PathCase "path-case" Warning "An image's path works on Windows only.",
    ShadowedTeam "shadowed-team" Warning "A team in text form has the name of another team, and is not read.",
    IgnoredText "ignored-text" Note "The game has no use for a line of a team in text form, or a text file in `Teams` holds no team.",
    FileNameCase "file-name-case" Note "A data file's name is in another letter case than the format's.",
    UnusedEntry "unused-entry" Note "Nothing can learn, hold, apply, set or read an entry.",
    OutclassedMove "outclassed-move" Note "A move is worse in every way than another that the same species learn.",
    HarmlessSpecies "harmless-species" Note "A species has no way to deal damage.",
    EndlessBattle "endless-battle" Note "There is no turn limit, and a battle can go on for ever.",
    SkippedBlock "skipped-block" Warning "Pictuary: a block cannot be run, and is left out.",
    ReadAsMeant "read-as-meant" Warning "Pictuary: something departs from the format, and runs as what it plainly means.",
    DoubtfulBlock "doubtful-block" Warning "Pictuary: a block runs in a way that its author probably did not mean.",
    UndefinedName "undefined-name" Warning "Pictuary: nothing defines a status, a type or a nature as it is written.",
    IdleBlock "idle-block" Warning "Pictuary: a block, a power or a flag changes nothing.",
    DamageGap "damage-gap" Warning "Pictuary: all of a move's damage has a condition, so at other times it deals none.",
    UnsetWeather "unset-weather" Warning "Pictuary: a block waits for a weather that nothing sets.",
    NoDrawback "no-drawback" Warning "Pictuary: a strong move costs its user nothing.",
    TierOutlier "tier-outlier" Warning "Pictuary: a monster's stats are far out of line with its tier.",
    StrayFile "stray-file" Warning "Pictuary: a JSON file among the monsters is no monster, move or ability.",
    LoneEntry "lone-entry" Note "Pictuary: a file beside the monsters' files holds only a move or an ability.",
    ElementChart "element-chart" Error "hexarena: the chart of elements is incomplete, or contradicts itself.",
    OverBudget "over-budget" Error "hexarena: a stat is over its ceiling, or health and defence over their budget.",
    CannotCarry "cannot-carry" Error "hexarena: a skill is given to one who may not carry it.",
    DigitInFlavour "digit-in-flavour" Error "hexarena: a text for players has a digit in it.",
    InvalidImage "invalid-image" Error "hexarena: an image's path is not that of an `.svg` or a `.png` under the books' folder.",
    BalanceBound "balance-bound" Warning "hexarena: a detonate, an arc, a nuke or a trait is worth more than the game's manual allows.",
    ShortReach "short-reach" Warning "hexarena: no skill of a character reaches past the enemy's first rank.",
    NotSimulated "not-simulated" Warning "hexarena: a key is from a later revision of the game.",
    HouseSchema "house-rule" Warning "A file or an entry does not meet a JSON Schema that the config names.",
    InvalidConfig "invalid-config" Error "`tiltyard.toml`, or a schema that it names, cannot be used.",
    InvalidIgnore "invalid-ignore" Warning "An ignore comment is malformed, or names a rule that it cannot silence.",
    UnusedIgnore "unused-ignore" Warning "An ignore comment silences nothing.",
    UnusedConfig "unused-config" Warning "A house rule or another setting in `tiltyard.toml` applies to nothing.",
    StaleBaseline "stale-baseline" Warning "A baseline lists a finding that the game no longer has.",
}

impl serde::Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(self.name())
    }
}

impl<'de> serde::Deserialize<'de> for Rule {
    fn deserialize<D: serde::Deserializer<'de>>(input: D) -> Result<Self, D::Error> {
        let name = String::deserialize(input)?;
        Self::named(&name).ok_or_else(|| serde::de::Error::custom(format!("there is no rule `{name}`")))
    }
}
