use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use jurigraph_api::{Server, Settings};
use jurigraph_graph::Store;
use jurigraph_graph::sparql::Limits;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};
use tokio::sync::oneshot;

use crate::options::{Common, seconds};
use crate::progress;
use crate::queries::Querying;

/// Serves the portal, SPARQL, linked data and the API
#[derive(Args)]
pub struct Arguments {
    /// The address and port to listen on
    #[arg(long, value_name = "ADDR", default_value = "127.0.0.1:7878")]
    bind: String,
    /// How long a query may take
    #[arg(long, value_name = "SECONDS", default_value = "30", value_parser = seconds)]
    query_timeout: Duration,
    /// How much memory a query may use, and how large its result may be
    #[arg(long, value_name = "MB", default_value_t = 1024, value_parser = clap::value_parser!(u64).range(64..))]
    query_memory: u64,
    /// How many queries may run at once
    #[arg(long, value_name = "N", default_value_t = 8, value_parser = clap::value_parser!(u16).range(1..))]
    query_workers: u16,
    /// How many more may wait; further ones are refused at once
    #[arg(long, value_name = "N", default_value_t = 128)]
    query_queue: u16,
    /// How much memory the results of repeated queries may take; 0 keeps none
    #[arg(long, value_name = "MB", default_value_t = 64)]
    query_cache: u64,
    #[command(flatten)]
    querying: Querying,
    /// Lets those who send it as a bearer token upload, remove, correct and write graphs
    #[arg(long, value_name = "TOKEN", env = "JURIGRAPH_WRITE_TOKEN", hide_env_values = true)]
    write_token: Option<String>,
    /// A host name to answer to, besides localhost, IP addresses and the base IRI's host; repeatable
    #[arg(long, value_name = "NAME")]
    allow_host: Vec<String>,
    /// An origin whose pages may read from this server, or * for any; repeatable
    #[arg(long, value_name = "ORIGIN")]
    cors: Vec<String>,
}

pub fn run(arguments: Arguments, common: &Common) -> Result<ExitCode> {
    serve(Store::open_or_create(&common.store_folder())?, arguments, common)
}

/// Runs until the process is told to stop.
pub fn serve(store: Store, arguments: Arguments, common: &Common) -> Result<ExitCode> {
    let (bind, patience) = (arguments.bind, arguments.query_timeout);
    let limits = Limits {
        time: arguments.query_timeout,
        memory_megabytes: arguments.query_memory,
        result_megabytes: arguments.query_memory,
        workers: arguments.query_workers.into(),
        queue: arguments.query_queue.into(),
        cache_megabytes: arguments.query_cache,
        services: arguments.querying.service.clone(),
    };
    let settings = Settings {
        limits,
        threads: common.threads(),
        hosts: arguments.allow_host,
        cors_origins: arguments.cors,
        queries: arguments.querying.named()?,
        write_token: arguments.write_token.map(|token| token.trim().to_owned()).filter(|token| !token.is_empty()),
    };
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(common.threads().get()).enable_all().build()?;
    let result = runtime.block_on(async {
        let listener = TcpListener::bind(&bind).await.map_err(|error| {
            anyhow!("cannot listen on {bind}: {error}; give --bind a free address and port, such as 127.0.0.1:8080")
        })?;
        let server = Server::new(store, settings, &progress::indexing())?;
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        tracing::info!("Serving the portal at http://{0}/ and SPARQL at http://{0}/sparql", listener.local_addr()?);
        let mut signalled = async || tokio::select! { _ = interrupt.recv() => {}, _ = terminate.recv() => {} };
        let (stop, stopped) = oneshot::channel::<()>();
        // Running requests get as long as a query may take, or until a second signal.
        let deadline = async {
            signalled().await;
            drop(stop);
            tokio::time::timeout(patience, signalled()).await
        };
        tokio::select! {
            result = server.run(listener, async { stopped.await.unwrap_or_default() }) => result?,
            _ = deadline => {}
        }
        Ok(ExitCode::SUCCESS)
    });
    runtime.shutdown_background();
    result
}
