//! The registry that says which agent takes which kind of request. A model applies it, so a
//! mismatch only warns.

/// Each route is a kind of request, an agent, and the words of a goal that point to that agent.
#[rustfmt::skip]
const ROUTES: &[(&str, &str, &[&str])] = &[
    ("research", "security-auditor", &["security", "vulnerability", "owasp"]),
    ("research", "database-architect", &["database", "schema", "sql", "orm"]),
    ("research", "performance-optimizer", &["performance", "profiling", "optimization"]),
    ("research", "explorer-agent", &[]),
    ("generate_code", "backend-specialist",
        &["api", "route", "endpoint", "server", "express", "auth", "jwt"]),
    ("generate_code", "python-pro", &["python", "fastapi", "django", "flask"]),
    ("generate_code", "dotnet-core-expert", &["c#", ".net", "blazor", "aspnet"]),
    ("generate_code", "frontend-specialist",
        &["component", "hook", "react", "next", "ui", "css"]),
    ("generate_code", "react-specialist", &["react"]),
    ("generate_code", "mobile-developer",
        &["mobile", "react native", "flutter", "ios", "android"]),
    ("generate_code", "devops-engineer",
        &["docker", "ci", "cd", "deploy", "github actions", "cloud"]),
    ("generate_code", "sql-pro", &["sql", "query", "migration", "prisma", "drizzle"]),
    ("generate_code", "vue-expert", &["vue", "nuxt"]),
    ("review_code", "backend-specialist", &["api", "backend", "auth"]),
    ("review_code", "frontend-specialist", &["react", "component", "hook"]),
    ("review_code", "sql-pro", &["sql", "query"]),
    ("review_code", "security-auditor", &["security"]),
    ("debug", "debugger", &[]),
    ("plan", "project-planner", &[]),
    ("design_schema", "database-architect", &[]),
    ("write_docs", "documentation-writer", &[]),
    ("security_audit", "security-auditor", &[]),
    ("optimize", "performance-optimizer", &[]),
    ("test", "test-engineer", &[]),
];

/// The agents that may be sent alongside, or ahead of, any other.
const ALWAYS_WELCOME: [&str; 2] = ["security-auditor", "explorer-agent"];

pub fn kinds() -> Vec<&'static str> {
    let mut kinds: Vec<&str> = ROUTES.iter().map(|&(kind, ..)| kind).collect();
    kinds.dedup();
    kinds
}

/// Returns the agents that the registry would choose, unless `agent` is among them.
pub fn better(kind: &str, goal: &str, agent: &str) -> Option<Vec<&'static str>> {
    let chosen = agents_for(kind, goal);
    if chosen.contains(&agent) || ALWAYS_WELCOME.contains(&agent) {
        None
    } else {
        Some(chosen)
    }
}

/// Returns the agents that the goal points to, or else all that take this kind.
fn agents_for(kind: &str, goal: &str) -> Vec<&'static str> {
    let goal = words_between_blanks(goal);
    let mut all = Vec::new();
    let mut pointed_to = Vec::new();
    for &(route_kind, agent, keywords) in ROUTES {
        if route_kind != kind {
            continue;
        }
        all.push(agent);
        if keywords.iter().any(|it| goal.contains(&format!(" {it} "))) {
            pointed_to.push(agent);
        }
    }
    if pointed_to.is_empty() {
        all
    } else {
        pointed_to
    }
}

/// Writes a goal in lower case and with a blank on both sides of each word. `c#` and `.net` are words.
fn words_between_blanks(goal: &str) -> String {
    let mut words = String::from(" ");
    for word in goal.to_lowercase().split(separates_words) {
        words.push_str(word.trim_end_matches('.'));
        words.push(' ');
    }
    words
}

fn separates_words(c: char) -> bool {
    !c.is_alphanumeric() && !matches!(c, '#' | '.')
}
