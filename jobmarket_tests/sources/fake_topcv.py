"""Made-up pages in TopCV's markup."""

import json

HEAD = '<!DOCTYPE html><html><meta charset="utf-8"><body>'


def card(number, pay="15 - 17 triệu", age="2 ngày trước", place="Hà Nội", title="Data Engineer"):
    return (
        f'<div class="job-item-search-result" data-job-id="{number}"><h3 class="title">'
        f'<a href="https://www.topcv.vn/viec-lam/job/{number}.html?u_sr_id={len(age)}">'
        f'<span title="{title}">{title[:4]}...</span></a></h3>'
        '<span class="company-name">Công ty Sao Mai</span>'
        f'<label class="title-salary">{pay}</label><span class="city-text">{place}</span>'
        f'<label class="label-update"><span>Đăng</span> {age}</label></div>'
    )


def listing(*cards, has_next=False, is_empty=False):
    notice = f'<div class="none-suitable-job" style="display: {"block" if is_empty else "none"}"></div>'
    return HEAD + notice + "".join(cards) + ('<a rel="next" data-href="?page=2">›</a>' if has_next else "")


def detail(deadline="17/05/2099"):
    posting = {
        "@type": "JobPosting",
        "title": "Data Engineer",
        "identifier": {"value": 9},
        "description": "<p>Xây dựng pipeline với SQL và Python.</p>",
        "datePosted": "2026-04-17",
        "validThrough": "2099-06-01T23:59:59+07:00",
        "employmentType": "FULL_TIME",
    }
    script = f'<script type="application/ld+json">{json.dumps(posting, ensure_ascii=False)}</script>'
    return f"{HEAD}<div>Hạn nộp hồ sơ: <div>{deadline}</div></div>{script}"
