//! A line on the terminal that says what a long command is doing.

use std::io::{IsTerminal, Write};
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

/// Work that ends sooner shows nothing. After that, the line is redrawn this often.
const PAUSE: Duration = Duration::from_millis(500);

/// The line is there until this is dropped. Nothing else may be printed meanwhile.
pub struct Progress(Option<(Sender<String>, JoinHandle<()>)>);

impl Progress {
    pub fn start(doing: &str) -> Self {
        if !std::io::stderr().is_terminal() {
            return Self(None);
        }
        let (sender, news) = channel();
        let (start, mut doing) = (Instant::now(), doing.to_owned());
        let painter = std::thread::spawn(move || {
            let mut painted = start;
            loop {
                match news.recv_timeout(PAUSE.saturating_sub(painted.elapsed())) {
                    Ok(now_doing) => doing = now_doing,
                    Err(RecvTimeoutError::Timeout) => {}
                    Err(RecvTimeoutError::Disconnected) => break,
                }
                if painted.elapsed() >= PAUSE {
                    paint(&format!("{doing} ({} s)", start.elapsed().as_secs()));
                    painted = Instant::now();
                }
            }
            if painted != start {
                paint("");
            }
        });
        Self(Some((sender, painter)))
    }

    /// For work under a line that is there already.
    pub fn hidden() -> Self {
        Self(None)
    }

    /// Does `work` under a line that says `doing`.
    pub fn during<T>(doing: &str, work: impl FnOnce() -> T) -> T {
        let _shown = Self::start(doing);
        work()
    }

    pub fn say(&self, doing: impl FnOnce() -> String) {
        if let Some((sender, _)) = &self.0 {
            _ = sender.send(doing());
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        if let Some((sender, painter)) = self.0.take() {
            drop(sender);
            _ = painter.join();
        }
    }
}

/// Writes over the line that the cursor is in.
fn paint(line: &str) {
    _ = write!(std::io::stderr(), "\r\x1b[K{line}");
}
