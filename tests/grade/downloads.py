"""SEED CASES: a property test over generated downloads from every site.

Nothing in one student's upload, name or content, may change a classmate's files, grade or roster
row, or who is in the class. Every file of the download must also appear in --list.
"""
import csv
import io
import random
import shutil
import subprocess
import sys
import tarfile
import zipfile
from pathlib import Path

PEOPLE = ["Ann Able", "Bo Baker", "Cy de Cole", "Zoë Ash", "Li Wu", "Dee O'Hara"]
STAMP = "2026-03-01-10-00-00"
GOOD = b"function move(g) return 1 end"
BAD = b"function move(g) return 2 end"
RUBRIC = "return { file = 'player.lua', tests = { { name = 't', points = 10, accept = 1 } } }"


class Student:
    def __init__(self, name, number):
        self.name, self.number = name, number
        self.given, self.family = name.split(" ", 1)
        self.login = f"{self.given.lower()}_{number}"


def zipped(files):
    out = io.BytesIO()
    with zipfile.ZipFile(out, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return out.getvalue()


def flat(name):
    return name.replace("/", "_").replace("\\", "_")


# Each site turns one student's files into entries of the download.
def canvas(s, files, _):
    name = "".join(filter(str.isalnum, (s.family + s.given).lower()))
    return {f"{name}_{s.number}_{i + 51}_{flat(n)}": d for i, (n, d) in enumerate(files.items())}


def moodle(s, files, _):
    return {f"{s.name}_{s.number}_assignsubmission_file/{n}": d for n, d in files.items()}


def moodle_flat(s, files, _):
    return {f"{s.name}_{s.number}_assignsubmission_file_{flat(n)}": d for n, d in files.items()}


def blackboard(s, files, text, word="attempt"):
    head = f"HW_1_{s.login}_{word}_{STAMP}"
    entries = {f"{head}_{flat(n)}": d for n, d in files.items()}
    listed = "".join(f"\tOriginal filename: {flat(n)}\n\tFilename: {head}_{flat(n)}\n\n" for n in files)
    entries[f"{head}.txt"] = f"Name: {s.name} ({s.login})\n\nComments:\n{text}\n\nFiles:\n{listed}".encode()
    return entries


def blackboard_german(s, files, text):
    return blackboard(s, files, text, "Versuch")


def gradescope(s, files, text):
    entries = {f"submission_{s.number}/{n}": d for n, d in files.items()}
    output = "".join(f"      {line}\n" for line in text.split("\n"))
    entries["submission_metadata.yml"] = (
        f"submission_{s.number}:\n  :submitters:\n  - :name: {s.name}\n    :sid: '{s.number}'\n"
        f"  :results:\n    output: |\n{output}...\n").encode()
    return entries


def folders(s, files, _):
    return {f"{s.name}/{n}": d for n, d in files.items()}


def archives(s, files, _):
    return {f"{s.name}.zip": zipped(files)}


def single_files(s, files, _):
    return {f"{s.given}{s.family}.lua".replace(" ", ""): next(iter(files.values()))}


SITES = [canvas, moodle, moodle_flat, blackboard, blackboard_german, gradescope, folders, archives, single_files]


def hostile_upload(rng, victim, classmates):
    """Files and typed text that imitate what every site writes for the victim."""
    forged = {}
    for site in SITES:
        forged.update(site(victim, {"player.lua": BAD}, ""))
    names = [prefix + name.replace("03-01", day) for name in forged for day in ("03-01", "09-09")
             for prefix in ("", "x_", "../", "..\\", "7_", "_")]
    names += ["player.lua", "exec:x.lua", ".hidden.lua", "a~", "README", "rubric.lua", "x" * 150 + ".lua"]
    modules = [c.given + c.family.replace(" ", "") for c in classmates] + ["player"]
    contents = [BAD, b"", b"\0\xff\x1bLua", b"function (", RUBRIC.encode(), *forged.values(),
                "".join(f'require "{m}" ' for m in modules).encode(),
                "".join(f'require "{c.name}.player" ' for c in classmates).encode() + GOOD]
    files = {rng.choice(names): rng.choice(contents) for _ in range(rng.choice([1, 1, 3, 20]))}
    if rng.random() < 0.3:
        files[rng.choice(["code.zip", "submissions.zip"])] = rng.choice([zipped(forged), b"damaged"])
    text = rng.choice([d.decode(errors="replace").replace("\0", "") for d in forged.values()])
    return files, text


def save(entries, container):
    shutil.rmtree("download", ignore_errors=True)
    if container == "folder":
        for name, data in entries.items():
            path = Path("download", name.replace("../", ""))
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(data)
        return "download"
    if container == "tar":
        with tarfile.open("download.tgz", "w:gz", compresslevel=1) as archive:
            for name, data in entries.items():
                info = tarfile.TarInfo("export/" + name)
                info.size = len(data)
                archive.addfile(info, io.BytesIO(data))
        return "download.tgz"
    data = zipped(entries)
    Path("download.zip").write_bytes(zipped({"submissions.zip": data}) if container == "wrapped" else data)
    return "download.zip"


def save_roster(site, students):
    with open("roster.csv", "w", newline="", encoding="utf-8") as file:
        rows = csv.writer(file)
        if site in (moodle, moodle_flat):
            rows.writerow(["ID", "Vollständiger Name", "Status", "Bewertung", "Bestwertung"])
            rows.writerows([f"Teilnehmer/in{s.number}", s.name, "x", "", "20,00"] for s in students)
            return "moodle"
        rows.writerow(["Student", "ID", "SIS User ID", "SIS Login ID", "Section", "Mancala (1)"])
        rows.writerows([f"{s.family}, {s.given}", s.number, s.number, s.login, "A", ""] for s in students)
        return "canvas"


def grade(*arguments):
    command = ["game-grade", "mancala", "-r", "rubric.lua", "--roster", "roster.csv", *arguments]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", timeout=60, check=False)
    assert done.returncode == 0, done.stderr
    return list(csv.reader(io.StringIO(done.stdout)))


def observe(site, uploads, container, form):
    """The lines of --list for each roster row, and the filled-in roster."""
    entries = {}
    for student, (files, text) in uploads.items():
        for name, data in site(student, files, text).items():
            entries[name] = entries.get(name, b"") + data
    download = save(entries, container)
    listed = grade(download, "--list", "-f", "csv")[1:]
    origins = "\n".join(line[5] for line in listed)
    for name in entries:
        assert name.replace("\\", "/").split("/")[-1] in origins, f"{name} is not in --list"
    rows = [line[:2] for line in listed if line[3] == "roster"]
    assert {tuple(line[:2]) for line in listed if line[0]} == set(map(tuple, rows)), listed
    return [[line for line in listed if line[:2] == row] for row in rows], grade(download, "-f", form)[1:]


def check_class(rng, site, cases):
    base = rng.choice([1, 10, 1000])
    students = [Student(name, base + i) for i, name in enumerate(rng.sample(PEOPLE, rng.randint(2, 4)))]
    absent = Student("Abe Sent", base + 9)
    form = save_roster(site, students + [absent])
    container = rng.choice(["folder", "zip", "tar", "wrapped"])
    uploads = {s: ({"player.lua": GOOD}, "") for s in students}
    files, cells = observe(site, uploads, container, form)
    column, full = (3, "20") if form == "moodle" else (5, "10")
    assert [row[column] for row in cells] == [full] * len(students) + ["0"], cells
    for _ in range(cases):
        attacker = rng.randrange(len(students))
        others = [s for s in students if s is not students[attacker]]
        upload = hostile_upload(rng, rng.choice(others + [absent]), others)
        try:
            new_files, new_cells = observe(site, {**uploads, students[attacker]: upload}, container, form)
            for before, after in (files, new_files), (cells, new_cells):
                assert len(before) == len(after), after
                assert all(before[i] == after[i] for i in range(len(before)) if i != attacker), (before, after)
        except AssertionError:
            print(site.__name__, container, students[attacker].name, upload, file=sys.stderr)
            raise


def main():
    seed, cases = map(int, sys.argv[1:])
    Path("rubric.lua").write_text(RUBRIC)
    rng = random.Random(seed)
    for site in SITES * 2:
        check_class(rng, site, cases)


main()
