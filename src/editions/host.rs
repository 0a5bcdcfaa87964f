//! In a browser, the page runs the modules, so that it downloads one only when it is needed.

use std::sync::OnceLock;

/// Gives an edition's reply to a request, or says why it cannot. `web/page/engine/fetched.ts` is one.
pub type Runner = fn(edition: u8, request: &[u8]) -> Result<Vec<u8>, String>;

static RUNNER: OnceLock<Runner> = OnceLock::new();

/// Says how old editions are to be run. Only the first call counts.
pub fn run_with(runner: Runner) {
    RUNNER.get_or_init(|| runner);
}

pub fn run(edition: u8, request: &[u8]) -> Result<Vec<u8>, String> {
    let runner = RUNNER.get().ok_or("`run_with` has not been called")?;
    runner(edition, request)
}
