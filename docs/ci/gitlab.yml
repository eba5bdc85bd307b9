# Save as .gitlab-ci.yml in a student's repository, with the kit as .grader/kit.zip.
grade:
  image: python:3.15
  timeout: 10m
  script:
    - apt-get update && apt-get install -y libseccomp2
    # On a runner without Landlock, programs run as another user, and these modes keep that user out.
    - umask 077 && chmod go-rwx .
    - pip install .grader/kit.zip
    - grade . --student --out reports --fail-under 90
  artifacts:
    when: always
    paths: [reports]
    reports:
      junit: reports/junit.xml
