"""Playing Person or bot?"""


def part(person, name):
    person.page.get_by_role("radio", name=name, exact=True).click()


def answers(person):
    return person.page.locator(".st-key-answers button")


def sit_test(learner):
    for number in range(1, 11):
        learner.sees(f"Chat {number} of 10")
        learner.idle()
        answers(learner).first.click()
    learner.sees("You found the bot")
