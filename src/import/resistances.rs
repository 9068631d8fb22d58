//! Resistances, vulnerabilities and immunities as the books list them.

use super::candidate::Candidate;

pub(super) fn resist(candidate: &mut Candidate, list: &str) {
    candidate.stat("Resist", list);
}

pub(super) fn vulnerable(candidate: &mut Candidate, list: &str) {
    candidate.stat("Vulnerable", list);
}

pub(super) fn immune(candidate: &mut Candidate, list: &str) {
    candidate.stat("Immune", list);
}
