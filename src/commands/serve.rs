use std::process::ExitCode;
use std::time::Duration;

use anyhow::{Result, anyhow};
use clap::Args;
use jurigraph_api::{Server, Settings};
use jurigraph_graph::Store;
use jurigraph_graph::sparql::Limits;
use tokio::net::TcpListener;
use tokio::signal::unix::{SignalKind, signal};

use crate::options::{Common, seconds};
use crate::progress;

/// Serves the portal, SPARQL and linked data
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
    let Arguments { bind, query_timeout, query_memory, query_workers, allow_host, cors } = arguments;
    let limits = Limits {
        time: query_timeout,
        memory_megabytes: query_memory,
        result_megabytes: query_memory,
        workers: query_workers.into(),
    };
    let settings = Settings { limits, threads: common.threads(), hosts: allow_host, cors_origins: cors };
    let runtime =
        tokio::runtime::Builder::new_multi_thread().worker_threads(common.threads().get()).enable_all().build()?;
    runtime.block_on(async {
        let listener = TcpListener::bind(&bind)
            .await
            .map_err(|error| anyhow!("cannot listen on {bind}: {error}; choose another address with --bind"))?;
        let server = Server::new(store, settings, &progress::indexing())?;
        let (mut interrupt, mut terminate) = (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?);
        eprintln!("Serving the portal at http://{0}/ and SPARQL at http://{0}/sparql", listener.local_addr()?);
        tokio::select! {
            result = server.run(listener) => result?,
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
        Ok(ExitCode::SUCCESS)
    })
}
