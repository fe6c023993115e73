//! The chooser and the observer of a battle whose turns are played more than once.

use tiltyard_battle::Seating;
use tiltyard_battle::engine::{
    Cause, Choice, Chooser, Note, Observer, Prompt, Refused, Seed, Side, State, Stream, UnitId, Watcher,
    Wording,
};
use tiltyard_battle::transcript::Transcript;
use tiltyard_player::Policies;
use tiltyard_player::outside::{Asked, Reply};

/// A choice that has been made.
pub struct Step {
    pub reply: Reply,
    /// An AI's stream, as its choice left it.
    pub dice: Option<Stream>,
    /// Of the dice that follow, or 0.
    pub key: u32,
}

/// Gives the choices that have been made, asks the AIs for theirs once only, and refuses any other question.
pub struct Steering<'g> {
    policies: Policies<'g>,
    /// By team.
    is_outside: [bool; 2],
    seating: Seating,
    pub steps: Vec<Step>,
    pub used: usize,
    has_keys: bool,
}

impl<'g> Steering<'g> {
    pub fn new(policies: Policies<'g>, is_outside: [bool; 2]) -> Self {
        Self { policies, is_outside, seating: Seating::A_FIRST, steps: Vec::new(), used: 0, has_keys: false }
    }

    pub fn begin(&mut self, seating: Seating) {
        self.seating = seating;
        self.policies.seat(seating);
        self.steps.clear();
    }

    pub fn push(&mut self, reply: Reply, key: u32) {
        self.has_keys |= key != 0;
        self.steps.push(Step { reply, dice: None, key });
    }

    pub fn latest_key(&self) -> Option<u32> {
        self.steps[..if self.has_keys { self.used } else { 0 }]
            .iter()
            .rev()
            .map(|step| step.key)
            .find(|&key| key != 0)
    }

    /// One for each choice, or none if no choice has one.
    pub fn keys(&self) -> Vec<u32> {
        self.latest_key().map_or(Vec::new(), |_| self.steps.iter().map(|step| step.key).collect())
    }

    fn answer(&mut self, asked: Asked, dice: &mut Stream) -> Result<Reply, Refused> {
        if self.used == self.steps.len() {
            let reply = match self.is_outside[self.seating.team(asked.side) as usize] {
                false => asked.put_to(&mut self.policies, dice),
                // A question with one answer is not worth asking.
                true => (asked.candidates.len() == 1).then(|| asked.silence()),
            };
            self.steps.push(Step { reply: reply.ok_or(Refused)?, dice: Some(dice.clone()), key: 0 });
        }
        let step = &self.steps[self.used];
        self.used += 1;
        step.dice.iter().for_each(|after| dice.clone_from(after));
        Ok(step.reply)
    }
}

impl Chooser for Steering<'_> {
    fn begin_battle(&mut self) {
        if self.used == self.steps.len() {
            self.policies.begin_battle();
        }
    }

    fn act<'g>(
        &mut self,
        state: &State<'g>,
        prompt: &Prompt<'_, 'g>,
        dice: &mut Stream,
    ) -> Result<Choice<'g>, Refused> {
        Ok(self.answer(Asked::for_action(state, prompt), dice)?.choice(prompt))
    }

    fn replace(
        &mut self,
        state: &State,
        side: Side,
        candidates: &[UnitId],
        dice: &mut Stream,
    ) -> Result<UnitId, Refused> {
        self.answer(Asked::for_replacement(state, side, candidates), dice)?.unit().ok_or(Refused)
    }

    fn new_dice(&mut self) -> Option<Seed> {
        Some(self.steps[self.used - 1].key).filter(|&key| key != 0).map(|key| Seed::new(key.into()))
    }
}

/// Keeps a transcript, if one is wanted.
pub struct Recorder(pub Option<Transcript>);

impl Recorder {
    pub fn lengths(&self) -> [usize; 3] {
        let of = |own: &Transcript| [own.logged_events.len(), own.choices[0].len(), own.choices[1].len()];
        self.0.as_ref().map(of).unwrap_or_default()
    }

    pub fn cut_to(&mut self, [events, of_a, of_b]: [usize; 3]) {
        if let Some(transcript) = &mut self.0 {
            transcript.logged_events.truncate(events);
            transcript.choices[0].truncate(of_a);
            transcript.choices[1].truncate(of_b);
        }
    }
}

impl Observer for Recorder {
    const READS_MESSAGES: bool = true;

    #[inline]
    fn note<'g>(&mut self, state: &State<'g>, note: Note<'_, 'g>, wording: Option<Wording<'g>>) {
        if let Some(transcript) = &mut self.0 {
            transcript.note(state, note, wording);
        }
    }

    #[inline]
    fn enter(&mut self, cause: Cause) {
        self.0.iter_mut().for_each(|transcript| transcript.enter(cause));
    }

    #[inline]
    fn leave(&mut self) {
        self.0.iter_mut().for_each(Watcher::leave);
    }
}
