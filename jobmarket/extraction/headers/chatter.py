"""Comments in a hiring thread that offer no job."""

import re

_SEEKER = re.compile(
    r"^\W{0,5}seeking (?:freelance )?work|^\W{0,5}willing to relocate ?:|^\W{0,5}r[eé]sum[eé] ?/ ?cv ?:"
    r"|\bI(?:['\u2019]m| am) (?:currently |actively )?(?:looking for|seeking|open to|available for) "
    r"(?:an? |my )?(?:(?:new|next|remote|full-time|freelance|contract) ){0,3}"
    r"(?:work|job|role|position|opportunit)"
    r"|\bI(?:['\u2019]m| am) (?:writing to apply|interested in (?:the|this|your) )"
    r"|^I help (?:teams|companies|startups|founders|businesses)\b"
    r"|^subject:.{0,80} application\b"
    r"|\bmy (?:resume|résumé|cv|portfolio)\b",
    re.IGNORECASE | re.MULTILINE,
)
_EMPLOYER = re.compile(
    r"\b(?:(?:we|I)(?:['\u2019]re|['\u2019]m| are| am)(?: \w{1,12})? hiring"
    r"|(?<!who )is hiring|we(?:['\u2019]re| are) looking"
    r"|to apply:|apply (?:at|here|via|online|now)|join (?:us|our)"
    r"|open (?:roles?|positions?)|your (?:resume|cv)"
    r"|our team)\b|/(?:careers?|jobs)\b",
    re.IGNORECASE,
)


def speaks_as_employer(text: str) -> bool:
    return bool(_EMPLOYER.search(text))


def seeks_work(text: str) -> bool:
    return bool(_SEEKER.search(text)) and not speaks_as_employer(text)
