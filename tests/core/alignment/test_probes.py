import pytest

from seamline.alignment.constraints import Constraints
from seamline.alignment.evidence import Evidence
from seamline.alignment.probes import BY_FORM, Prober
from seamline.alignment.seeds import NOTHING_KNOWN
from seamline.alignment.weights import LEXICAL
from tests.core.alignment.pairs import translation


@pytest.mark.parametrize("preface", [0, 150, 420, 900])
def test_cuts_lie_on_the_true_path_past_a_preface_and_an_appendix(preface):
    source, target, gold = translation(900)
    before, after = translation(preface, seed=1)[1], translation(400, seed=2)[0]
    source, target = source + after, before + target
    constraints = Constraints(len(source), len(target))
    evidence = Evidence(source, target, constraints.blocks, NOTHING_KNOWN)
    evidence.assume(evidence.ratio_of_means)
    parts = Prober(evidence, evidence.by_form(LEXICAL.first), BY_FORM).cut(constraints.boxes[0])
    cuts = {(part.top, part.left - len(source) - len(before)) for part in list(parts)[1:]}
    assert len(cuts) >= 3
    assert cuts <= {(bead.source[0], bead.target[0]) for bead in gold}
