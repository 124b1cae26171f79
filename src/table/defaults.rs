//! A test for serde to skip a field by.

/// Keeps saved files short: a field at its default is left out.
pub fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
