import pytest

from config.plumbing.bundles import bundle


def write(folder, **modules):
    for name, text in modules.items():
        (folder / f"{name}.js").write_text(text)
    return folder / "main.js"


def test_each_module_comes_once_and_before_those_that_import_it(tmp_path):
    main = write(
        tmp_path,
        main='import { b } from "./b.js";\nimport {\n  a,\n  A,\n} from "./a.js";\nrun(a, b);\n',
        b='import { a } from "./a.js";\nexport function b() {}\n',
        a="export const a = 1;\nexport class A {}\nconst hidden = 2;\n",
    )
    text = bundle(main)
    assert [line for line in text.splitlines() if line.startswith("//")] == ["// a.js", "// b.js", "// main.js"]
    assert "return { a, A };" in text
    assert "const { b } = module$1;" in text


@pytest.mark.parametrize(
    "line",
    ['import a from "./a.js";', 'import { a as b } from "./a.js";', 'import "./a.js";', "export let n = 0;"],
)
def test_a_form_that_would_change_its_meaning_is_refused(tmp_path, line):
    with pytest.raises(ValueError, match=r"main\.js cannot be bundled"):
        bundle(write(tmp_path, main=line, a="export const a = 1;"))


def test_comments_on_lines_of_their_own_are_left_out_and_no_code_is(tmp_path):
    code = 'const a = /** @type {A} */ (b); // why\n/** @type {B} */ (c).d = "/** text */";\n'
    text = bundle(write(tmp_path, main=f"/**\n * Long.\n */\n  // Short.\n{code}/** Last. */\nrun();\n"))
    assert f"{{\n{code}run();\n" in text
