//! Sets that fit in a word.

use std::marker::PhantomData;

use super::Id;
use crate::vocabulary::{Event, Word};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct EventSet(u64);

const _: () = assert!(Event::ALL.len() <= u64::BITS as usize);

impl EventSet {
    #[inline]
    pub fn of(event: Event) -> Self {
        Self(1 << event as u64)
    }

    #[inline]
    pub fn has(self, event: Event) -> bool {
        self.0 & 1 << event as u64 != 0
    }

    #[inline]
    pub fn has_any<const N: usize>(self, events: [Event; N]) -> bool {
        self.0 & events.into_iter().fold(0, |all, event| all | 1 << event as u64) != 0
    }
}

impl std::ops::BitOr for EventSet {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

/// Ids that are 32 apart count as one, so it can tell only that an id is absent.
#[derive(Clone, Copy, Debug)]
pub struct IdSet<I>(u32, PhantomData<I>);

impl<I: Id> IdSet<I> {
    pub const NONE: Self = Self(0, PhantomData);
    pub const ALL: Self = Self(u32::MAX, PhantomData);

    #[inline]
    pub fn with(self, id: I) -> Self {
        Self(self.0 | 1 << (id.index() % 32), PhantomData)
    }

    #[inline]
    pub fn may_have(self, id: I) -> bool {
        self.0 >> (id.index() % 32) & 1 != 0
    }

    #[inline]
    pub fn is_all(self) -> bool {
        self.0 == u32::MAX
    }
}

impl<I: Id> Default for IdSet<I> {
    fn default() -> Self {
        Self::NONE
    }
}

impl<I> std::ops::BitOr for IdSet<I> {
    type Output = Self;

    #[inline]
    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0, PhantomData)
    }
}
