//! The registry that says which agent takes which kind of request. A model applies it, so a mismatch only warns.

/// The kind, the agent, and the words of a goal that point to it.
const ROUTES: [(&str, &str, &[&str]); 24] = [
    (
        "research",
        "security-auditor",
        &["security", "vulnerability", "owasp"],
    ),
    (
        "research",
        "database-architect",
        &["database", "schema", "sql", "orm"],
    ),
    (
        "research",
        "performance-optimizer",
        &["performance", "profiling", "optimization"],
    ),
    ("research", "explorer-agent", &[]),
    (
        "generate_code",
        "backend-specialist",
        &[
            "api", "route", "endpoint", "server", "express", "auth", "jwt",
        ],
    ),
    (
        "generate_code",
        "python-pro",
        &["python", "fastapi", "django", "flask"],
    ),
    (
        "generate_code",
        "dotnet-core-expert",
        &["c#", ".net", "blazor", "aspnet"],
    ),
    (
        "generate_code",
        "frontend-specialist",
        &["component", "hook", "react", "next", "ui", "css"],
    ),
    ("generate_code", "react-specialist", &["react"]),
    (
        "generate_code",
        "mobile-developer",
        &["mobile", "react native", "flutter", "ios", "android"],
    ),
    (
        "generate_code",
        "devops-engineer",
        &["docker", "ci", "cd", "deploy", "github actions", "cloud"],
    ),
    (
        "generate_code",
        "sql-pro",
        &["sql", "query", "migration", "prisma", "drizzle"],
    ),
    ("generate_code", "vue-expert", &["vue", "nuxt"]),
    (
        "review_code",
        "backend-specialist",
        &["api", "backend", "auth"],
    ),
    (
        "review_code",
        "frontend-specialist",
        &["react", "component", "hook"],
    ),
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

pub fn kinds() -> Vec<&'static str> {
    ROUTES
        .chunk_by(|one, next| one.0 == next.0)
        .map(|routes| routes[0].0)
        .collect()
}

/// The agents that the registry would choose, unless `agent` is among them.
pub fn better(kind: &str, goal: &str, agent: &str) -> Option<Vec<&'static str>> {
    let goal = goal.to_lowercase();
    let words = goal
        .split(|c: char| !c.is_alphanumeric() && !matches!(c, '#' | '.'))
        .map(|word| word.trim_end_matches('.'));
    let goal = format!(" {} ", words.collect::<Vec<_>>().join(" "));
    let (named, others): (Vec<_>, Vec<_>) = ROUTES
        .into_iter()
        .filter(|route| route.0 == kind)
        .partition(|route| {
            route
                .2
                .iter()
                .any(|word| goal.contains(&format!(" {word} ")))
        });
    let agents: Vec<_> = if named.is_empty() { others } else { named }
        .into_iter()
        .map(|route| route.1)
        .collect();
    // These two may be sent alongside, or ahead of, any other.
    (!agents.contains(&agent) && !matches!(agent, "security-auditor" | "explorer-agent"))
        .then_some(agents)
}
