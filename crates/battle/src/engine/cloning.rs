//! Copies that reuse their buffers.

/// Implements `Clone` for a struct, given all its fields, so that `clone_from` reuses the buffers of each.
/// A derived one does not, and a battle is copied too often to allocate.
macro_rules! clone_by_field {
    ($type:ty { $($field:ident),* $(,)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: Clone::clone(&self.$field)),* }
            }

            #[inline]
            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)*
            }
        }
    };
}

pub(crate) use clone_by_field;
