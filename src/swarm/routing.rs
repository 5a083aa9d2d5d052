//! The registry that says which agent takes which kind of request. A model applies it, so a
//! mismatch only warns.

struct Route {
    kind: &'static str,
    agent: &'static str,
    /// The words of a goal that point to this agent.
    keywords: &'static [&'static str],
}

const fn route(
    kind: &'static str,
    agent: &'static str,
    keywords: &'static [&'static str],
) -> Route {
    Route {
        kind,
        agent,
        keywords,
    }
}

#[rustfmt::skip]
const ROUTES: &[Route] = &[
    route("research", "security-auditor", &["security", "vulnerability", "owasp"]),
    route("research", "database-architect", &["database", "schema", "sql", "orm"]),
    route("research", "performance-optimizer", &["performance", "profiling", "optimization"]),
    route("research", "explorer-agent", &[]),
    route("generate_code", "backend-specialist",
        &["api", "route", "endpoint", "server", "express", "auth", "jwt"]),
    route("generate_code", "python-pro", &["python", "fastapi", "django", "flask"]),
    route("generate_code", "dotnet-core-expert", &["c#", ".net", "blazor", "aspnet"]),
    route("generate_code", "frontend-specialist",
        &["component", "hook", "react", "next", "ui", "css"]),
    route("generate_code", "react-specialist", &["react"]),
    route("generate_code", "mobile-developer",
        &["mobile", "react native", "flutter", "ios", "android"]),
    route("generate_code", "devops-engineer",
        &["docker", "ci", "cd", "deploy", "github actions", "cloud"]),
    route("generate_code", "sql-pro", &["sql", "query", "migration", "prisma", "drizzle"]),
    route("generate_code", "vue-expert", &["vue", "nuxt"]),
    route("review_code", "backend-specialist", &["api", "backend", "auth"]),
    route("review_code", "frontend-specialist", &["react", "component", "hook"]),
    route("review_code", "sql-pro", &["sql", "query"]),
    route("review_code", "security-auditor", &["security"]),
    route("debug", "debugger", &[]),
    route("plan", "project-planner", &[]),
    route("design_schema", "database-architect", &[]),
    route("write_docs", "documentation-writer", &[]),
    route("security_audit", "security-auditor", &[]),
    route("optimize", "performance-optimizer", &[]),
    route("test", "test-engineer", &[]),
];

/// These may be sent alongside, or ahead of, any other.
const ALWAYS_WELCOME: [&str; 2] = ["security-auditor", "explorer-agent"];

pub fn kinds() -> Vec<&'static str> {
    let mut kinds: Vec<&str> = ROUTES.iter().map(|route| route.kind).collect();
    kinds.dedup();
    kinds
}

/// The agents that the registry would choose, unless `agent` is among them.
pub fn better(kind: &str, goal: &str, agent: &str) -> Option<Vec<&'static str>> {
    let chosen = agents_for(kind, goal);
    if chosen.contains(&agent) || ALWAYS_WELCOME.contains(&agent) {
        None
    } else {
        Some(chosen)
    }
}

/// The agents that the goal points to, or else all that take this kind.
fn agents_for(kind: &str, goal: &str) -> Vec<&'static str> {
    let goal = words_between_blanks(goal);
    let mut all = Vec::new();
    let mut pointed_to = Vec::new();
    for route in ROUTES {
        if route.kind != kind {
            continue;
        }
        all.push(route.agent);
        if route
            .keywords
            .iter()
            .any(|word| goal.contains(&format!(" {word} ")))
        {
            pointed_to.push(route.agent);
        }
    }
    if pointed_to.is_empty() {
        all
    } else {
        pointed_to
    }
}

/// In lower case and with a blank on both sides of each word. `c#` and `.net` are words.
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
