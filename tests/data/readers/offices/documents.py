"""Small model-written documents in the offices' formats."""

LAMP = "<claim-text>1. A lamp comprising a bulb.</claim-text>"


def grant(*claims, number="07000001", title="Lamp"):
    body = "".join(f'<claim num="{n:05}">{claim}</claim>\n' for n, claim in enumerate(claims, 1))
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE us-patent-grant SYSTEM "us-patent-grant-v45-2014-04-03.dtd" [ ]>
<us-patent-grant lang="EN" xmlns:mml="http://www.w3.org/1998/Math/MathML">
<us-bibliographic-data-grant><publication-reference><document-id>
<doc-number>{number}</doc-number><kind>B2</kind></document-id></publication-reference>
<invention-title id="t">{title}</invention-title>
<us-citation><doc-number>1234567</doc-number><kind>A</kind></us-citation>
</us-bibliographic-data-grant>
<description><p>This invention relates to lamps.</p></description>
{f'<claims id="claims">{body}</claims>' if claims else ""}
</us-patent-grant>
"""


def european(**claims_by_language):
    sets = "".join(
        f'<claims lang="{language}"><claim num="0001">{text}</claim></claims>'
        for language, text in claims_by_language.items()
    )
    return f"""<ep-patent-document lang="de"><B110>0123456</B110><B130>B1</B130>
<B540><B541>de</B541><B542>Lampe</B542><B541>en</B541><B542>Lamp</B542></B540>
{sets}</ep-patent-document>"""


APS = """HHHHHT APS1        ISSUE - 760106
PATN
WKU  D02383150
TTL  Vase
DCLM
PAR  The ornamental design for a vase.
PATN
WKU  RE0286710
TTL  Source of .alpha.-rays for a
      detector
ABST
PAL  A source of
      .alpha.-rays.
BSUM
PAC  FIELD OF THE INVENTION
PAR  This invention relates to
      detectors.
PAC  BACKGROUND
PAR  Detectors are known.
CLMS
STM  I claim:
NUM  1.
PAR  .[.1. A source.
PA1  of rays..].
NUM  2.
PAR  2. A .[.warm.]. .Iadd.hot .Iaddend.source
      comprising:
PA1  a foil of 5 .mu.m at 90.degree. C.
PATN
WKU  039302717
TTL  Glove
"""
