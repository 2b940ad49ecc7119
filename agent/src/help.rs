//! Lists the commands in `--help` by job. clap can group only flags.

use clap::Command;

const GROUPS: [(&str, &str); 6] = [
    ("Guard an agent", "run setup mcp gateway container enroll hook"),
    ("Write a policy", "init policy replay learn"),
    ("See what happened", "status top events explain report findings reader audit"),
    ("Answer questions", "approvals approve deny destinations memory labels"),
    ("Stop an agent", "kill freeze resume"),
    ("Run the service", "daemon fleet doctor detach"),
];

pub fn grouped(command: Command) -> Command {
    let line = |name: &str| Some(format!("  {name:<13} {}\n", command.find_subcommand(name)?.get_about()?));
    let group =
        |(title, names): (&str, &str)| format!("{title}:\n{}\n", names.split(' ').filter_map(line).collect::<String>());
    let groups = GROUPS.map(group).concat();
    command.help_template(format!(
        "{{about}}\n\n{{usage-heading}} {{usage}}\n\n{groups}Options:\n{{options}}{{after-help}}"
    ))
}

#[cfg(test)]
mod tests {
    use clap::CommandFactory;

    #[test]
    fn every_command_is_in_one_group() {
        let command = crate::Arguments::command();
        let mut all: Vec<_> =
            command.get_subcommands().filter(|it| !it.is_hide_set()).map(|it| it.get_name()).collect();
        let mut grouped: Vec<_> = super::GROUPS.iter().flat_map(|(_, names)| names.split(' ')).collect();
        all.sort_unstable();
        grouped.sort_unstable();
        assert_eq!(grouped, all);
    }
}
