# Values for the standard JupyterHub Helm chart, in the version that requirements.txt names.
# They have not been run on a cluster.
# Replace everything in capitals. deploy/README.md has the steps.

hub:
  config:
    # The chart's own default lets anyone in, so this must be set. Here: the school's OpenID Connect provider.
    JupyterHub:
      authenticator_class: generic-oauth
    GenericOAuthenticator:
      client_id: YOUR-CLIENT-ID
      client_secret: YOUR-CLIENT-SECRET
      oauth_callback_url: https://YOUR-HUB.invalid/hub/oauth_callback
      authorize_url: https://YOUR-PROVIDER.invalid/authorize
      token_url: https://YOUR-PROVIDER.invalid/token
      userdata_url: https://YOUR-PROVIDER.invalid/userinfo
      scope: [openid, profile]
      username_claim: preferred_username
      allowed_users: [FIRST-PUPIL, SECOND-PUPIL]
      allow_existing_users: false

proxy:
  https:
    enabled: true
    hosts: [YOUR-HUB.invalid]
    letsencrypt:
      contactEmail: YOU@YOUR-SCHOOL.invalid

singleuser:
  image:
    name: YOUR-REGISTRY/gamekit # Built from deploy/Dockerfile.
    tag: "1"
  cmd: [sh, -c, 'gamekit copy gamekit-lessons --no-solutions; exec jupyterhub-singleuser "$@"', sh]
  defaultUrl: /lab/tree/gamekit-lessons/notebooks/00_start_here.ipynb
  extraEnv:
    GAMEKIT_LANGUAGE: en # pl for Polish
    GAMEKIT_SOUND: "on" # "off" starts every game muted
  # The guarantee is a server and two kernels: the start page's and a lesson's.
  # The limit leaves room for every notebook to be open.
  memory:
    guarantee: 384M
    limit: 1G
  # The guarantee covers hard play, on slow cores too. Starting, and simulated players, use all that they can get.
  cpu:
    guarantee: 0.1
    limit: 1
  storage:
    capacity: 1Gi

cull:
  enabled: true
  timeout: 1800
  every: 300
