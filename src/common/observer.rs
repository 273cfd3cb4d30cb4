//! How a program follows long work, and stops it.

/// Whoever follows a command. Each method may be called on any thread, and does nothing by default, as
/// for `()`.
pub trait Observer: Sync {
    /// Whether to stop. It is asked many times a second. A search then saves, and ends with its best result.
    fn should_stop(&self) -> bool {
        false
    }

    /// How far the work has got. It is called many times a second, and makes the line only if asked.
    fn progress(&self, _line: &dyn Fn() -> String) {}

    /// A step worth a line of its own, such as a better proof.
    fn milestone(&self, _line: &str) {}

    /// A search has found a certificate that is saved nowhere, or with `None` it holds none such any more.
    fn unsaved(&self, _certificate: Option<&dyn Fn() -> String>) {}

    /// A remark that is no part of the result.
    fn note(&self, _text: &str) {}

    /// Something that the user should know of, though the work goes on.
    fn warn(&self, _text: &str) {}
}

impl Observer for () {}
