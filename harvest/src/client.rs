//! Requests, one at a time, at the publisher's pace and to nobody else.

use std::io::Read;
use std::thread;
use std::time::{Duration, Instant, SystemTime};

use ureq::Agent;
use url::Url;

use crate::Plan;

const MOST_BYTES: u64 = 1 << 30;
const MOST_REDIRECTS: usize = 8;
const FIRST_PAUSE: Duration = Duration::from_secs(1);
const LONGEST_PAUSE: Duration = Duration::from_secs(300);
/// Asked to wait longer than this, a run ends.
const LONGEST_WAIT: Duration = Duration::from_secs(3600);
/// Requests that are sent evenly don't arrive evenly.
const MARGIN: f64 = 1.05;

#[derive(Debug, thiserror::Error)]
pub enum FetchError {
    #[error("the publisher answered {0}")]
    Status(u16),
    #[error("the publisher asks for a pause of {} minutes", .0.as_secs() / 60)]
    LongWait(Duration),
    #[error("it leads to {0}, which is not the publisher's")]
    Elsewhere(String),
    #[error("{0}")]
    Connection(String),
    #[error("the answer is unusable: {0}")]
    Content(String),
    #[error("it is past the limit of {0}")]
    Limit(&'static str),
}

impl FetchError {
    /// Whether another attempt may end differently. 202 says that the file is still being made.
    pub fn is_passing(&self) -> bool {
        matches!(self, Self::Status(202 | 408 | 425 | 429 | 500..) | Self::Connection(_) | Self::Content(_))
    }
}

pub struct Client {
    agent: Agent,
    base: Url,
    /// The publisher's hosts.
    hosts: &'static [&'static str],
    is_mirror: bool,
    interval: Duration,
    not_before: Instant,
    retries: u32,
}

impl Client {
    pub fn new(plan: &Plan) -> Self {
        let hosts = plan.publisher.hosts;
        let base = plan.mirror.as_ref().map_or_else(|| format!("https://{}", hosts[0]), Url::to_string);
        let contact = plan.contact.as_ref().map(|contact| format!(" ({contact})")).unwrap_or_default();
        let settings = Agent::config_builder()
            .user_agent(format!("jurigraph/{}{contact}", env!("CARGO_PKG_VERSION")))
            .http_status_as_error(false)
            .max_redirects(0)
            .timeout_connect(Some(Duration::from_secs(30)))
            .timeout_recv_response(Some(Duration::from_secs(120)))
            .timeout_global(Some(Duration::from_secs(900)));
        Self {
            agent: settings.build().new_agent(),
            base: format!("{}/", base.trim_end_matches('/')).parse().expect("a URL stays one with a slash"),
            hosts,
            is_mirror: plan.mirror.is_some(),
            interval: Duration::from_secs_f64(MARGIN / plan.rate.unwrap_or(plan.publisher.rate)),
            not_before: Instant::now(),
            retries: plan.retries,
        }
    }

    pub fn url(&self, path: &str, query: &[(&str, &str)]) -> Url {
        let mut url = self.base.clone();
        url.set_path(&format!("{}{}", self.base.path(), path.trim_start_matches('/')));
        url.set_query(None);
        if !query.is_empty() {
            url.query_pairs_mut().extend_pairs(query);
        }
        url
    }

    /// Where a link on `page` leads. Links to the publisher are taken over HTTPS, or from the mirror if there is one.
    pub fn follow(&self, page: &Url, link: &str) -> Result<Url, FetchError> {
        let elsewhere = || FetchError::Elsewhere(link.into());
        let linked = page.join(link.trim()).map_err(|_| elsewhere())?;
        if self.is_mirror && linked.host() == self.base.host() {
            return Ok(linked);
        }
        let host = linked.host_str().filter(|host| self.hosts.contains(host)).ok_or_else(elsewhere)?;
        let mut url = self.url(linked.path(), &[]);
        url.set_query(linked.query());
        if !self.is_mirror {
            url.set_host(Some(host)).map_err(|_| elsewhere())?;
        }
        Ok(url)
    }

    /// Tries again, after ever longer pauses, while the request fails in a way that may pass or `read` refuses.
    pub fn get<T>(
        &mut self,
        url: &Url,
        accept: &str,
        mut read: impl FnMut(Vec<u8>) -> Result<T, String>,
    ) -> Result<T, FetchError> {
        let (mut pause, mut retries) = (FIRST_PAUSE, self.retries);
        loop {
            match self.attempt(url, accept).and_then(|bytes| read(bytes).map_err(FetchError::Content)) {
                Err(error) if error.is_passing() && retries > 0 => {
                    self.wait(pause.mul_f64(1.0 + fastrand::f64() / 4.0));
                    let seconds = self.not_before.saturating_duration_since(Instant::now()).as_secs_f64();
                    tracing::warn!(file = url.as_str(), "{error}; trying again in {seconds:.0} s");
                    (pause, retries) = (LONGEST_PAUSE.min(pause * 2), retries - 1);
                }
                result => return result,
            }
        }
    }

    /// Holds the next request back for at least this long.
    pub fn wait(&mut self, pause: Duration) {
        self.not_before = self.not_before.max(Instant::now() + pause);
    }

    fn attempt(&mut self, url: &Url, accept: &str) -> Result<Vec<u8>, FetchError> {
        let mut url = url.clone();
        for _ in 0..MOST_REDIRECTS {
            thread::sleep(self.not_before.saturating_duration_since(Instant::now()));
            self.wait(self.interval);
            tracing::debug!(url = url.as_str(), "request");
            let sent = self.agent.get(url.as_str()).header("Accept", accept).call();
            let (head, body) = sent.map_err(|error| FetchError::Connection(error.to_string()))?.into_parts();
            let header = |name| head.headers.get(name).and_then(|value| value.to_str().ok());
            match header("Retry-After").and_then(pause_asked_for) {
                Some(pause) if pause > LONGEST_WAIT => return Err(FetchError::LongWait(pause)),
                pause => self.wait(pause.unwrap_or_default()),
            }
            match (head.status.as_u16(), header("Location")) {
                (200, _) => {
                    let mut bytes = Vec::new();
                    let read = body.into_reader().take(MOST_BYTES).read_to_end(&mut bytes);
                    let length = read.map_err(|error| FetchError::Connection(error.to_string()))?;
                    return if (length as u64) < MOST_BYTES { Ok(bytes) } else { Err(FetchError::Limit("1 GB")) };
                }
                (300..400, Some(location)) => url = self.follow(&url, location)?,
                (status, _) => return Err(FetchError::Status(status)),
            }
        }
        Err(FetchError::Limit("8 redirects"))
    }
}

/// `Retry-After` has seconds or a date.
fn pause_asked_for(value: &str) -> Option<Duration> {
    let until_date = || httpdate::parse_http_date(value).ok()?.duration_since(SystemTime::now()).ok();
    value.trim().parse().ok().map(Duration::from_secs).or_else(until_date)
}

#[cfg(test)]
mod tests {
    use std::num::NonZero;

    use super::*;
    use crate::PUBLISHERS;

    fn follow(mirror: Option<&str>, link: &str) -> Option<String> {
        let publisher = PUBLISHERS.into_iter().find(|publisher| publisher.name == "dutch-statutes").unwrap();
        let client = Client::new(&Plan {
            publisher,
            selections: Vec::new(),
            since: None,
            until: None,
            mirror: mirror.map(|mirror| mirror.parse().unwrap()),
            rate: None,
            retries: 0,
            contact: None,
            limit: None,
            refetches: false,
            threads: NonZero::<usize>::MIN,
        });
        client.follow(&client.url("sru/Search", &[]), link).ok().map(String::from)
    }

    #[test]
    fn links_lead_only_to_the_publisher_or_its_mirror() {
        let (file, mirror) =
            ("repository.officiele-overheidspublicaties.nl/bwb/a.xml?b", Some("http://127.0.0.1:81/nl"));
        assert_eq!(follow(None, &format!("http://{file}")), Some(format!("https://{file}")));
        assert_eq!(follow(mirror, &format!("https://{file}")).unwrap(), "http://127.0.0.1:81/nl/bwb/a.xml?b");
        assert_eq!(follow(mirror, "/a.xml").unwrap(), "http://127.0.0.1:81/a.xml");
        for link in ["http://localhost/a.xml", "file:///a.xml", "//example.org/a.xml"] {
            assert_eq!((follow(None, link), follow(mirror, link)), (None, None));
        }
    }
}
