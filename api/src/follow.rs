//! Keeps the served graph up with the library, whoever writes to that.

use std::sync::Weak;
use std::thread;
use std::time::{Duration, Instant};

use jurigraph_graph::{Graph, StoreError};

use crate::app::App;

const POLL: Duration = Duration::from_millis(40);
const SWEEP: Duration = Duration::from_secs(5);
const RETRY: Duration = Duration::from_secs(5);

/// A running ingest keeps changing the links of what it has stored, so following it closely would be wasted work.
const MOST_LAG: Duration = Duration::from_secs(15);

pub fn start(graph: Graph, app: Weak<App>) {
    let runtime = tokio::runtime::Handle::current();
    thread::spawn(move || {
        // Tokio reaps the workers that are dropped here.
        let _runtime = runtime.enter();
        let mut follower = Follower { graph, current_at: Instant::now(), swept_at: Instant::now() };
        while let Some(app) = app.upgrade() {
            let pause = follower.step(&app).map(|()| POLL).unwrap_or_else(|error| {
                tracing::error!("the graph is behind the library: {error}");
                RETRY
            });
            drop(app);
            thread::sleep(pause);
        }
    });
}

struct Follower {
    graph: Graph,
    current_at: Instant,
    swept_at: Instant,
}

impl Follower {
    fn step(&mut self, app: &App) -> Result<(), StoreError> {
        let is_current = self.graph.is_current(&app.workers.checkpoint())?;
        if !is_current {
            if self.current_at.elapsed() < MOST_LAG && self.graph.may_lag(&app.workers.checkpoint())? {
                return Ok(());
            }
            app.switch_to(self.graph.catch_up(&|_, _| {})?)?;
        }
        self.current_at = Instant::now();
        if !is_current || self.swept_at.elapsed() > SWEEP {
            self.swept_at = Instant::now();
            self.graph.sweep()?;
        }
        Ok(())
    }
}
