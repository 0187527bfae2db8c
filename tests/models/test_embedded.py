"""The real llama.cpp runtime, on a model too small to be right: these test wiring alone."""

import json
import re
import urllib.error
import urllib.request

import pytest
from support import CATS, FISH, python

from nesy_reason import ModelSetupError, Request, Translator, solve, validate
from nesy_reason.models import get_model
from nesy_reason.models.local import conversion, runtime, tuned, weights
from nesy_reason.runtime import storage
from nesy_reason.translation.tuned.grammar import line_grammar

pytestmark = pytest.mark.xdist_group("embedded")
SMALL = "HuggingFaceTB/SmolLM2-135M-Instruct"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    """A cache that holds the converted model, after a first try that was interrupted."""
    folder = tmp_path_factory.mktemp("models")
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("NESY_CACHE_DIR", str(folder))

        def interrupted(source, target, *_):
            target.write_bytes(b"GGUF")
            raise KeyboardInterrupt

        with patch.context() as broken:
            broken.setattr(conversion, "convert", interrupted)
            try:
                with pytest.raises(KeyboardInterrupt):
                    weights.fetch(SMALL)
            except ModelSetupError as offline:
                pytest.skip(f"{SMALL} cannot be downloaded: {offline}")
        assert not [*folder.rglob("*.gguf"), *folder.rglob("*.partial")]
        weights.fetch(SMALL)
    return folder


@pytest.fixture
def small(home, monkeypatch):
    monkeypatch.setenv("NESY_CACHE_DIR", str(home))
    return {"model": f"local:{SMALL}", "model_options": {"threads": 1}, "cache": False}


def test_the_converted_model_speaks(small):
    model = get_model(f"local:{weights.fetch(SMALL)}", {"threads": 1})
    asked = [{"role": "user", "content": "What is the capital of France?"}]
    assert "Paris" in model.generate(Request(asked, max_tokens=20)).text
    assert model.generate(Request(asked, max_tokens=2)).was_cut_off


@pytest.mark.parametrize("language", ["asp", "pyke", "logic-lm"])
def test_decoding_is_held_to_the_language_and_the_sentence(small, language):
    result = solve(
        "Zoë is a pilot. Tom is not a pilot.",
        "Zoë is a pilot.",
        language=language,
        exemplars=1,
        max_repairs=0,
        **small,
    )
    assert len(result.attempts) >= 3
    assert not [
        d for d in validate(result.program, language, reading="strict") if d.severity == "error"
    ]
    assert "zoë" in result.attempts[0].reply.lower()
    assert result.attempts[1].usage.reused_tokens > 100


def test_a_formula_is_held_to_the_words_of_its_sentence(small):
    """Formulas nest without end, and whether so small a model stops varies with the processor."""
    settings = {**small, "language": "fol", "exemplars": 1, "max_repairs": 0}
    result = solve("Zoë is a pilot.", "Zoë is a pilot.", **settings)
    reply = result.attempts[0].reply
    assert reply.lstrip().startswith(("Pilot(", "∀", "∃", "("))
    assert set(re.findall(r"\w{2,}(?=[(),])", reply)) <= {"Pilot", "zoë"}


@pytest.mark.parametrize("language", ["asp", "pyke", "logic-lm", "fol", "csp", "sat"])
def test_llama_cpp_takes_each_derived_grammar(small, language):
    settings = {**small, "model_options": {"threads": 1, "max_tokens": 5}}
    if language in ("csp", "sat"):
        settings["options"] = ['Tom is a "fish" [sic].', "Zoë is a cat \\ mammal."]
    result = solve(CATS, FISH, language=language, decoding="grammar", exemplars=0, **settings)
    assert result.attempts[0].reply


def test_llama_cpp_takes_the_tuned_translators_text_and_grammar(small, monkeypatch):
    monkeypatch.setattr(weights, "fetch_tuned", lambda *_: weights.fetch(SMALL))
    model = get_model("local:small", {"threads": 1, "n_ctx": 8192})
    asked = [{"role": tuned.DOCUMENT, "content": "A ==> big( zoë)\nA ==> big( zoë)\nA ==>"}]
    grammar = line_grammar("It is 1,250.", {"big": 1}, is_question=True, may_assume=True)
    likely = model.generate(Request(asked, grammar=grammar, max_tokens=20))
    forced = model.generate(Request(asked, grammar='root ::= " qzx\\n"'))
    assert (likely.text, forced.text) == (" big( zoë)", " qzx")
    assert forced.probability < 0.001 < likely.probability < 1


def test_the_shipped_adapter_answers_with_no_settings(small):
    """The adapter, its notation and its grammar must fit together."""
    result = solve(CATS, FISH)
    assert (result.status, result.answer, len(result.proof)) == ("ok", "False", 3)
    assert solve("A pen costs $1.50. Ana buys 4 pens.", "How much does Ana pay?").value == 6


def test_a_second_process_reuses_the_prefix(small):
    code = (
        "from nesy_reason import translate\n"
        f"done = translate('Al is red.', 'Al is red.', language='asp', "
        f"context_level='text', exemplars=1, **{small!r})\n"
        "print(done.attempts[0].usage.model_dump_json())"
    )
    first, second = python(code), python(code)
    assert ("is reading" in first.stderr, second.stderr) == (True, "")
    usage = json.loads(second.stdout)
    assert usage["prompt_tokens"] - usage["reused_tokens"] < 20


def test_a_prompt_that_cannot_fit_is_refused(small):
    settings = {**small, "model_options": {"n_ctx": 256, "threads": 1}}
    result = Translator(language="asp", **settings).translate(CATS, FISH)
    assert (result.status, result.diagnostics[0].code) == ("too_large", "prompt-too-long")


def test_the_runtimes_port_needs_its_key(small):
    address = runtime.load(weights.fetch(SMALL), 256, 1).server.listening_address
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with pytest.raises(urllib.error.HTTPError, match="401"):
        direct.open(f"{address}/v1/completions", b"{}")


def test_a_file_that_is_no_model():
    path = storage.cache_dir("fake.gguf")
    path.write_text("text")
    for source, cause in [(path, "not a GGUF"), (path.with_name("absent.gguf"), "Cannot open")]:
        with pytest.raises(ModelSetupError, match=cause):
            solve(CATS, FISH, model=f"local:{source}")
