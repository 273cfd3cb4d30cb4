//! The commands that search. Each catches signals first, so that no work is lost to one.

use super::terminal::Terminal;
use super::{memory, signals};
use crate::commands::{
    self, Destination, Failure, Fault, Form, MinimizeOptions, Observer, Outcome, ProveOptions, Proved,
    SolveOptions, Status, TrainOptions,
};

pub(super) fn prove(options: &ProveOptions, terminal: &Terminal) -> Result<Status, Failure> {
    signals::catch();
    memory::cap(&options.budget);
    deliver(&commands::prove(options, terminal)?, terminal)
}

pub(super) fn minimize(options: &MinimizeOptions, terminal: &Terminal) -> Result<Status, Failure> {
    signals::catch();
    deliver(&commands::minimize(options, terminal)?, terminal)
}

pub(super) fn solve(mut options: SolveOptions, terminal: &Terminal) -> Result<Status, Failure> {
    signals::catch();
    memory::cap(&options.budget);
    terminal.default_form(&mut options.report);
    let solved = commands::solve(&options, terminal)?;
    solved.error.iter().for_each(|fault| terminal.note(&Failure::from(fault.clone()).coloured()));
    terminal.present_with_words(&solved, &options.report)
}

pub(super) fn train(options: &TrainOptions, terminal: &Terminal) -> Result<Status, Failure> {
    signals::catch();
    if terminal.json && options.output == Destination::Stdout {
        return Err(
            Fault::usage("-o and the command's own report would both write to standard output").into()
        );
    }
    let trained = commands::train(options, terminal)?;
    if terminal.json {
        return terminal.tell(&trained);
    }
    terminal.note(&trained.text(Form::Text));
    Ok(trained.status())
}

/// Says what is proved. A certificate that was not saved is printed, or is part of the JSON object.
fn deliver(proved: &Proved, terminal: &Terminal) -> Result<Status, Failure> {
    if let Some(fault) = &proved.verification.error {
        let cause = Failure::from(fault.clone()).coloured();
        terminal.note(&format!("{cause}\nThe certificate goes to standard output instead."));
    }
    let Some(certificate) = proved.certificate.as_ref().filter(|_| !terminal.json) else {
        return terminal.tell(proved);
    };
    terminal.note(&proved.verification.words);
    terminal.print(certificate)?;
    Ok(proved.status())
}
